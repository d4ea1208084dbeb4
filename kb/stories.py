"""Stories: documents whose central events are one occurrence."""

from typing import NamedTuple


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
