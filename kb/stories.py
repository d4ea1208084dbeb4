"""Stories: documents whose central events are one occurrence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eventkb.documents import Chain, Reference
from eventkb.events import Event

_MOST_ANCHORS = 40
_MOST_USES = 4


class KnownEvent(NamedTuple):
    """An event as linking sees it."""

    event: Event
    anchors: tuple[tuple[str, int], ...] = ()  # the texts of links to it, and how many articles use each

    @classmethod
    def of(cls, event: Event, link_texts: Mapping[str, int]) -> "KnownEvent":
        """Counts are capped, so that one more link to a known event seldom has its news linked again."""
        commonest = sorted(link_texts, key=lambda text: (-link_texts[text], text))[:_MOST_ANCHORS]
        return cls(event, tuple((text, min(link_texts[text], _MOST_USES)) for text in sorted(commonest)))


class Linked(NamedTuple):
    """The links of a document."""

    references: list[Reference]
    chains: Sequence[Chain] = ()  # for events that are named outside the document's own; numbered after those


class Report(NamedTuple):
    """A document in a list."""

    date: str | None
    id: str
    title: str
    url: str | None


class Story(NamedTuple):
    """Two or more documents, in date order. Its id is the lowest of theirs."""

    id: str
    name: str
    documents: list[Report]


class Coverage(NamedTuple):
    """An article that is centrally about `event`, which may be a sub-event only by a prediction."""

    date: str | None
    id: str
    title: str
    url: str | None
    event: str
    confidence: float  # of the link from the article to the event
    predicted: bool


class Member(NamedTuple):
    """A document as grouping sees it."""

    id: str
    headline: str
    day: int | None
    event: str | None  # the one that its central chain refers to
    signature: bytes
    group: str | None  # documents that any chain of likeness joins; only these are ever compared all with all


class Cluster(NamedTuple):
    """The documents of one story, or one document that is in none."""

    name: str
    group: str
    documents: list[str]  # sorted ids
