"""What every sub-event model does: guess from two articles, then weigh the guesses together."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import ClassVar, Self

from eventkb.inference.subevents.decoding import decode
from eventkb.inference.subevents.learners import Array
from eventkb.pages import LEAD_SECTION
from eventkb.pairs import Above, Facts, Guess, Key, Pair, PlacedLink
from eventkb.titles import title_url

FLOOR = 0.03  # a pair less probable than this is not kept as a guess
_DIGITS = 4
_PART_OF = re.compile(r"\b(?:part of|during|within|phase of|stage of|of|in|at)(?: the)? $", re.I)


class Model(ABC):
    """A trained sub-event model."""

    family: ClassVar[str]

    @abstractmethod
    def clues(self, pairs: Sequence[Pair], facts: Mapping[str, Facts]) -> Array:
        """Two rows a pair, for "a is part of b" and for the reverse; each starts with its probability."""

    @abstractmethod
    def confidences(self, events: Mapping[str, Above]) -> dict[Key, float]:
        """The probability of every guess of these events, given all that lies above them."""

    @abstractmethod
    def arrays(self) -> dict[str, Array]: ...

    @classmethod
    @abstractmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self: ...

    def guess(self, pairs: Sequence[Pair], facts: Mapping[str, Facts]) -> list[Guess]:
        return list(guesses_from(pairs, self.clues(pairs, facts))) if pairs else []

    def decide(self, events: Mapping[str, Above]) -> dict[Key, float]:
        """The edges to predict, with their confidence."""
        return decode(events, self.confidences(events))


def both_ways(pairs: Iterable[Pair]) -> list[Pair]:
    return [ordered for pair in pairs for ordered in (pair, pair.reversed())]


def guesses_from(pairs: Sequence[Pair], clues: Array) -> Iterator[Guess]:
    """The more probable direction of each pair, unless it is below `FLOOR`."""
    rows = clues.round(_DIGITS).tolist()
    for pair, forward, backward in zip(pairs, rows[::2], rows[1::2], strict=True):
        if forward[0] != backward[0] and max(forward[0], backward[0]) >= FLOOR:
            child, parent, up, down = pair if forward[0] > backward[0] else pair.reversed()
            links = [(child, link) for link in up] + [(parent, link) for link in down]
            page, link = max(links, key=lambda found: _telling(found[1], upward=found[0] == child))
            yield Guess(child, parent, max(forward, backward), link.sentence, link.section, title_url(page))


def _telling(link: PlacedLink, *, upward: bool) -> tuple[bool, ...]:
    """Ranks links as evidence; of equals, `max` takes the first."""
    says_so = upward and bool(_PART_OF.search(link.sentence[max(0, link.start - 20) : link.start]))
    in_lead = link.section == LEAD_SECTION and link.kind == "prose"
    return says_so and in_lead, says_so, in_lead, link.kind == "prose", upward
