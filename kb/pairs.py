"""Pairs of linked events, as the sub-event models read them."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from eventkb.pages import LinkKind

Label = Literal["sub", "sup", "none"]  # a is part of b; b is part of a; neither
Key = tuple[str, str]

_REVERSED: dict[Label, Label] = {"sub": "sup", "sup": "sub", "none": "none"}


class Facts(NamedTuple):
    """What an event's article says of it, "Part of" aside."""

    title: str
    kind: str = "event"
    summary: str = ""
    names: Sequence[str] = ()
    categories: Sequence[str] = ()
    targets: Sequence[int] = ()  # a checksum of each page that its text links to, event or not
    lead_targets: Sequence[int] = ()  # those that its lead links to
    event_targets: Sequence[int] = ()  # those whose titles read as events
    infobox: bool = False
    start: int | None = None
    end: int | None = None
    prose_start: int | None = None
    prose_end: int | None = None
    opening_targets: Sequence[int] = ()  # the targets of the first sentence that has a link
    hatnote_targets: Sequence[int] = ()  # those that a section names, as in "Main article: …"

    def without_infobox(self) -> "Facts":
        return self._replace(infobox=False, start=self.prose_start, end=self.prose_end)

    def may_overlap(self, other: "Facts") -> bool:
        """False only if both are dated, and their dates do not overlap."""
        if self.start is None or self.end is None or other.start is None or other.end is None:
            return True
        return self.start <= other.end and other.start <= self.end


class PlacedLink(NamedTuple):
    """A link from one event's article to another's; `position` counts the links before it."""

    sentence: str
    start: int
    end: int
    section: str
    subsection: str
    kind: LinkKind
    position: int


class Pair(NamedTuple):
    """Two events, and the links between their articles in reading order."""

    a: str
    b: str
    a_to_b: tuple[PlacedLink, ...]
    b_to_a: tuple[PlacedLink, ...]

    def reversed(self) -> "Pair":
        return Pair(self.b, self.a, self.b_to_a, self.a_to_b)


class Labelled(NamedTuple):
    """A pair with its label; `ruled` if that is the user's own word."""

    a: str
    b: str
    label: Label
    ruled: bool = False

    def reversed(self) -> "Labelled":
        return Labelled(self.b, self.a, _REVERSED[self.label], self.ruled)


class Guess(NamedTuple):
    """That one event may be part of another, going by their two articles alone."""

    child: str
    parent: str
    probability: float
    evidence: str
    section: str
    url: str  # of the article that holds the evidence
    military: bool = False  # either article speaks of warfare


class Above(NamedTuple):
    """The events that one is stated to be part of, ruled not to be, and guessed to be (how probably)."""

    stated: Sequence[str]
    rejected: Sequence[str]
    guesses: Mapping[str, float]
    military: Collection[str] = ()  # the parents of those guesses that are `Guess.military`
