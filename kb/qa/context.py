"""What the knowledge base knows about a question, cut to a budget, as text for a prompt or as JSON."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby
from typing import Any, Literal, NamedTuple

from eventkb.events import Explanation
from eventkb.text import compact_json, printable

Form = Literal["text", "json"]
# What a byte-pair tokenizer makes of English at worst: short runs of letters or digits, and every other sign.
_TOKEN = re.compile(r"[A-Z]?[a-z]{1,5}|[A-Z]{1,2}| ?\d{1,3}|[^ ]")


class EventFacts(NamedTuple):
    """An event with all that it is part of, the shortest first."""

    title: str
    kind: str
    stub: bool
    dates: str | None
    dates_inferred_from: str | None  # it has no dates of its own, and lies within those of this ancestor
    place: str | None
    part_of: list[str]
    likely_part_of: list[str]  # reached only through a prediction
    stubs: list[str]  # those of its ancestors that have no article
    summary: str | None
    url: str

    def line(self) -> str:
        dates = self.dates
        if source := self.dates_inferred_from:
            basis = "a predicted parent, " if source in self.likely_part_of else ""
            dates = f"undated; inferred from {basis}{source}, to lie within {dates}"
        part_of, likely = (
            "; ".join(_marked(title, title in self.stubs) for title in titles)
            for titles in (self.part_of, self.likely_part_of)
        )
        parts = [
            _marked(self.title, self.stub) + (f" ({dates})." if dates else "."),
            self.place and f"Place: {self.place}.",
            part_of and f"Part of: {part_of}.",
            likely and f"Likely part of (predicted): {likely}.",
            self.summary,
            f"<{self.url}>",
        ]
        return " ".join(part for part in parts if part)


class Relation(NamedTuple):
    """Whether one event that the question names is part of another."""

    child: str
    parent: str
    answer: Literal["yes", "likely", "not known"]
    path: list[str]
    dates_conflict: bool

    @classmethod
    def of(cls, why: Explanation) -> "Relation":
        path = [why.child, *(step.parent for step in why.steps)] if why.steps else []
        return cls(why.child, why.parent, why.answer, path, why.dates_conflict)

    def line(self) -> str:
        answer = "likely (predicted)" if self.answer == "likely" else self.answer
        path = f": {' → '.join(self.path)}" if len(self.path) > 2 else ""
        conflict = " Their dates do not overlap." if self.dates_conflict else ""
        return f"Is {self.child} part of {self.parent}? {answer.capitalize()}{path}.{conflict}"


class Listed(NamedTuple):
    """A sub-event of `parent`, or with no parent an event of the period."""

    parent: str | None
    title: str
    dates: str | None
    start: int | None
    predicted: bool
    stub: bool

    def line(self) -> str:
        dates = f" ({self.dates})" if self.dates else ""
        return _marked(self.title, self.stub) + dates + " [predicted]" * self.predicted


class Sentence(NamedTuple):
    """A sentence of a Wikipedia article."""

    text: str
    article: str
    section: str
    url: str

    def line(self) -> str:
        return f"“{self.text}” (Wikipedia, {self.article}, {self.section})"


class NewsItem(NamedTuple):
    """An article that is predicted to be about `event`, or else one that holds the question's words."""

    id: str
    title: str
    date: str | None
    url: str | None
    event: str | None = None
    confidence: float | None = None

    def line(self) -> str:
        about = f" [predicted to be about {self.event}]" if self.event else ""
        return f"{self.date or 'Undated'}: {self.title}{about} <{self.url or self.id}>"


Item = EventFacts | Relation | Listed | Sentence | NewsItem


class Offer(NamedTuple):
    """Items for one of a context's lists, the best first. Twice the share gives twice the turns."""

    share: float
    items: Sequence[Item]


_HEADINGS = {
    "events": "Events that the question seems to name",
    "relations": "How they relate",
    "sub_events": "Sub-events of {}",
    "in_period": "Events of the period",
    "related": "Other events that match",
    "sentences": "Cited sentences",
    "news": "News",
}
_CUT = "(Not everything that matches is listed.)"
_NOTHING = "The knowledge base holds nothing on this question."


@dataclass(slots=True, kw_only=True)
class Context:
    """Facts for answering a question. `truncated` says that more matched than is listed."""

    period: str | None
    truncated: bool = False
    events: list[EventFacts] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    sub_events: list[Listed] = field(default_factory=list)
    in_period: list[Listed] = field(default_factory=list)
    related: list[EventFacts] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    news: list[NewsItem] = field(default_factory=list)

    def text(self) -> str:
        """One fact a line, under headings."""
        period = [f"Period asked about: {self.period}"] if self.period else []
        facts = list(self._lines()) or [_NOTHING] * (not self.truncated)
        return "\n".join(map(printable, [*period, *facts, *[_CUT] * self.truncated]))

    __str__ = text

    def to_dict(self) -> dict[str, Any]:
        lists = {name: [_fields(item) for item in getattr(self, name)] for name in _HEADINGS}
        return {"period": self.period, "truncated": self.truncated, **lists}

    def json(self) -> str:
        return compact_json(self.to_dict())

    def _lines(self) -> Iterator[str]:
        for name in _HEADINGS:
            for heading, items in groupby(getattr(self, name), partial(_heading, name)):
                yield heading
                yield from (f"- {item.line()}" for item in items)


def estimate_tokens(text: str) -> int:
    """A count that is meant never to fall below a language model's own."""
    return len(_TOKEN.findall(text)) + (len(text.encode()) - len(text)) // 3


def pack(context: Context, offers: Mapping[str, Offer], budget: int, form: Form) -> None:
    """Fill a context's lists in turn with the best items that still fit."""
    left = budget - estimate_tokens(context.json() if form == "json" else f"{context.text()}\n{_CUT}")
    turns = [
        (rank / share, name, item)
        for name, (share, items) in offers.items()
        for rank, item in enumerate(items, 1)
    ]
    headings = set()
    for _, name, item in sorted(turns, key=lambda turn: turn[0]):
        heading = _heading(name, item)
        extra = 0 if form == "json" or heading in headings else estimate_tokens(heading) + 1
        for version in _versions(item):
            cost = (
                extra
                + estimate_tokens(compact_json(_fields(version)) if form == "json" else version.line())
                + 2
            )
            if cost <= left:
                left -= cost
                headings.add(heading)
                getattr(context, name).append(version)
                break
            context.truncated = True
    for listed in (context.sub_events, context.in_period):
        listed.sort(key=lambda item: (item.parent or "", item.start is None, item.start or 0, item.title))


def _versions(item: Item) -> Iterator[Item]:
    yield item
    if isinstance(item, EventFacts):
        yield item._replace(summary=None, place=None)


def _heading(name: str, item: Item) -> str:
    return f"## {_HEADINGS[name].format(getattr(item, 'parent', None))}"


def _fields(item: Item) -> dict[str, Any]:
    return {key: value for key, value in item._asdict().items() if key != "start"}


def _marked(title: str, stub: bool) -> str:
    return f"{title} [stub]" if stub else title
