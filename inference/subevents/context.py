"""What the rest of the hierarchy says of a guess. Only what lies above the child is looked at."""

import heapq
import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from eventkb.pairs import Above, Key

_FAINT = 0.1  # a path less probable than this is not followed
_RIVALS = 20
_LOW, _HIGH = -1.5, 2.0  # the logits at which the curve from a guess to its confidence may bend


class Context(NamedTuple):
    """The measures of one guess."""

    logit: float  # the guess's own
    below_low: float
    # Wars have deep hierarchies with many gaps, so even a sure guess is often not stated. Elsewhere it is.
    military_above_high: float
    civil: bool
    civil_logit: float
    best_path: float  # from the child to the parent through another event
    all_paths: float
    stated_path: float  # the best of those that are stated after their first step
    best_rival: float  # another guessed parent
    all_rivals: float
    rival_above: float  # a rival that the parent lies under
    rival_apart: float  # a rival that is neither above nor below the parent
    doubted_above: float  # something above the parent that the child is hardly part of
    parent_placed: float  # the parent has a parent


def contexts(events: Mapping[str, Above]) -> Iterator[tuple[Key, Context]]:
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
            logit, civil = math.log(own / (1 - own)), parent not in above.military
            context = Context(
                logit=logit,
                below_low=min(0, logit - _LOW),
                military_above_high=0 if civil else max(0, logit - _HIGH),
                civil=civil,
                civil_logit=civil * logit,
                best_path=max((step * on for _, step, on in others), default=0),
                all_paths=math.log1p(sum(step * on for _, step, on in others)),
                stated_path=max((step for _, step, on in others if on == 1), default=0),
                best_rival=max((step for _, step, _ in rivals), default=0),
                all_rivals=math.log1p(sum(step for _, step, _ in rivals)),
                rival_above=max((step * over.get(other, 0) for other, step, _ in rivals), default=0),
                rival_apart=max(
                    (step * (1 - on) * (1 - over.get(other, 0)) for other, step, on in rivals), default=0
                ),
                doubted_above=max(((1 - step) * over.get(other, 0) for other, step, _ in rivals), default=0),
                parent_placed=max(over.values(), default=0),
            )
            yield (child, parent), context
