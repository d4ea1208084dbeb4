"""What every sub-event model does: guess from two articles, then weigh the guesses together."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import ClassVar, Self

from eventkb.inference.learning.learners import Array
from eventkb.inference.subevents.cues import cue
from eventkb.inference.subevents.decoding import decode
from eventkb.pages import LEAD_SECTION
from eventkb.pairs import Above, Facts, Guess, Key, Pair, PlacedLink
from eventkb.titles import title_url

FLOOR = 0.03  # a pair less probable than this is not kept as a guess
_DIGITS = 4


class Model(ABC):
    """A trained sub-event model."""

    family: ClassVar[str]

    @abstractmethod
    def guess(self, pairs: Sequence[Pair], facts: Mapping[str, Facts]) -> list[Guess]:
        """Of each pair that may be related, which event is part of which, going by their articles alone."""

    @abstractmethod
    def confidences(self, events: Mapping[str, Above]) -> dict[Key, float]:
        """The probability of every guess of these events, given all that lies above them."""

    @abstractmethod
    def arrays(self) -> dict[str, Array]: ...

    @classmethod
    @abstractmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self: ...

    def decide(self, events: Mapping[str, Above]) -> dict[Key, float]:
        """The edges to predict, with their confidence."""
        return decode(events, self.confidences(events))


def guesses_from(pairs: Sequence[Pair], probabilities: Array, military: Collection[Key] = ()) -> list[Guess]:
    """The more probable direction of each pair, unless it is below `FLOOR`.

    `probabilities` has two a pair: that a is part of b, and the reverse.
    """
    both = probabilities.reshape(-1, 2).round(_DIGITS).tolist()
    return [
        _guess(pair if forth > back else pair.reversed(), max(forth, back), (pair.a, pair.b) in military)
        for pair, (forth, back) in zip(pairs, both, strict=True)
        if forth != back and max(forth, back) >= FLOOR
    ]


def _guess(pair: Pair, probability: float, military: bool) -> Guess:
    links = [(link, True) for link in pair.a_to_b] + [(link, False) for link in pair.b_to_a]
    link, upward = max(links, key=lambda found: _telling(*found))
    url = title_url(pair.a if upward else pair.b)
    return Guess(pair.a, pair.b, probability, link.sentence, link.section, url, military)


def _telling(link: PlacedLink, upward: bool) -> tuple[bool, ...]:
    """Ranks links as evidence; of equals, `max` takes the first."""
    hint = cue(link)
    says_so = upward and hint > 0
    in_lead = link.section == LEAD_SECTION and link.kind == "prose"
    return says_so and in_lead, says_so, hint >= 0, in_lead, link.kind == "prose", upward
