"""Events and their hierarchy, as readers get them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from eventkb.dates import DateSpan

EdgeSource = Literal["infobox", "user", "predicted"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """An event. A stub is a parent that articles name, but whose own article has not been ingested."""

    title: str
    url: str
    kind: str
    stub: bool
    summary: str | None
    dates: DateSpan | None
    place: str | None
    revision: int | None
    aliases: tuple[str, ...]  # the titles that redirect to it
    names: tuple[str, ...]  # the other names that its lead gives

    @classmethod
    def from_properties(cls, node: Mapping[str, Any]) -> "Event":
        return cls(
            title=node["title"],
            url=node["url"],
            kind=node["kind"],
            stub=node["stub"],
            summary=node.get("summary"),
            dates=DateSpan.from_properties(node),
            place=node.get("place"),
            revision=node.get("revision"),
            aliases=tuple(node["aliases"]),
            names=tuple(node["names"]),
        )


class Parent(NamedTuple):
    """An event that another is directly part of. Only a prediction has a confidence and evidence."""

    title: str
    kind: str
    dates: str | None
    stub: bool
    source: EdgeSource
    confidence: float | None
    evidence: str | None


class Relative(NamedTuple):
    """An ancestor or a descendant; `predicted` if no path of stated edges leads to it."""

    title: str
    kind: str
    dates: str | None
    predicted: bool
    stub: bool


class Evidence(NamedTuple):
    """The sentence that an edge rests on, if there is one, and where that or the infobox stands."""

    sentence: str | None = None
    section: str | None = None
    url: str = ""


class Step(NamedTuple):
    """One edge of a path, with its evidence. `stub` describes the parent."""

    child: str
    parent: str
    stub: bool
    source: EdgeSource
    confidence: float | None
    sentence: str | None
    section: str | None
    url: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Explanation:
    """Whether one event is part of another. A path through a prediction is "likely", never "yes"."""

    child: str
    parent: str
    answer: Literal["yes", "likely", "not known"]
    steps: tuple[Step, ...]
    dates_conflict: bool  # both are dated, and their dates do not overlap
    rejected: bool  # the user has rejected this very pair
