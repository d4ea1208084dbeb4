"""What the rest of the hierarchy says of a guess. Only what lies above the child is looked at."""

import heapq
import math
from collections.abc import Iterator, Mapping
from functools import cache

from eventkb.pairs import Above, Key

# Each measure, and whether more of it speaks for the guess (1), against it (-1) or either way (0).
TRENDS = {
    "own_logit": 1,
    "best_path": 1,  # from the child to the parent through another event
    "all_paths": 1,
    "stated_path": 1,  # the best of those that are stated after their first step
    "best_rival": 0,  # another guessed parent
    "all_rivals": 0,
    "rival_above": 1,  # a rival that the parent lies under
    "rival_apart": 0,  # a rival that is neither above nor below the parent
    "doubted_above": -1,  # something above the parent that the child is hardly part of
    "parent_placed": 0,  # the parent has a parent
    "path_back": -1,
}
_FAINT = 0.1  # a path less probable than this is not followed
_RIVALS = 20


def context_rows(events: Mapping[str, Above]) -> Iterator[tuple[Key, list[float]]]:
    """For each guess the measures in `TRENDS`."""

    @cache
    def steps(title: str) -> dict[str, float]:
        above = events.get(title)
        if above is None:
            return {}
        guessed = {parent: step for parent, step in above.guesses.items() if parent not in above.rejected}
        return guessed | dict.fromkeys(above.stated, 1.0)

    @cache
    def paths(title: str) -> dict[str, float]:
        """The probability of the most probable path to each event above."""
        best: dict[str, float] = {}
        queue = [(-1.0, title)]
        while queue:
            probability, event = heapq.heappop(queue)
            if event not in best:
                best[event] = -probability
                for parent, step in steps(event).items():
                    if parent not in best and -probability * step >= _FAINT:
                        heapq.heappush(queue, (probability * step, parent))
        del best[title]
        return best

    for child, above in events.items():
        first = sorted(steps(child).items(), key=lambda step: (-step[1], step[0]))[:_RIVALS]
        for parent, own in above.guesses.items():
            over = paths(parent)
            others = [
                (other, step, paths(other).get(parent, 0.0)) for other, step in first if other != parent
            ]
            rivals = [(other, above.guesses[other], on) for other, _, on in others if other in above.guesses]
            yield (
                (child, parent),
                [
                    math.log(own / (1 - own)),
                    max((step * on for _, step, on in others), default=0),
                    math.log1p(sum(step * on for _, step, on in others)),
                    max((step for _, step, on in others if on == 1), default=0),
                    max((step for _, step, _ in rivals), default=0),
                    math.log1p(sum(step for _, step, _ in rivals)),
                    max((step * over.get(other, 0) for other, step, _ in rivals), default=0),
                    max(
                        (step * (1 - on) * (1 - over.get(other, 0)) for other, step, on in rivals), default=0
                    ),
                    max(((1 - step) * over.get(other, 0) for other, step, _ in rivals), default=0),
                    max(over.values(), default=0),
                    over.get(child, 0),
                ],
            )
