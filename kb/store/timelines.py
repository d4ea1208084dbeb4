"""When events took place, with dates inferred for those that state none."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from eventkb.batches import batches
from eventkb.dates import ordinal
from eventkb.qa.periods import Period, TypedDate
from eventkb.store.base import in_one_transaction
from eventkb.store.hierarchy import edge_filter
from eventkb.store.lookup import Lookup

_BATCH = 2000


class When(NamedTuple):
    """An event's dates. With `inferred_from` they are that ancestor's, and the event lies within them.

    `predicted` marks a row that rests on a predicted edge. `start` and `end` are numbers like 19420604.
    """

    title: str
    kind: str
    dates: str | None
    inferred_from: str | None
    predicted: bool
    stub: bool
    start: int | None
    end: int | None


class Ancestor(NamedTuple):
    title: str
    predicted: bool
    stub: bool
    dates: str | None
    start: int | None
    end: int | None

    def order(self) -> tuple[bool, float, str]:
        """A key that puts stated ones first, and among equals the shortest."""
        days = math.inf if self.start is None or self.end is None else ordinal(self.end) - ordinal(self.start)
        return self.predicted, days, self.title


Ancestry = dict[str, list[Ancestor]]


class Timelines(Lookup):
    """When events took place, with dates inferred for those that state none."""

    @in_one_transaction
    def when(self, title: str, *, stated_only: bool = False, min_confidence: float = 0.0) -> When:
        """An event's own dates, or else those of the shortest dated event that it is part of."""
        edges = edge_filter(stated_only, min_confidence)
        event = self.event(title)
        if span := event.dates:
            return When(
                event.title, event.kind, str(span), None, False, event.stub, span.first_day, span.last_day
            )
        undated = When(event.title, event.kind, None, None, False, event.stub, None, None)
        return _inherited(undated, self._ancestry([event.title], edges)[event.title])

    @in_one_transaction
    def timeline(
        self,
        title: str,
        start: TypedDate | None = None,
        end: TypedDate | None = None,
        *,
        within: bool = False,
        stated_only: bool = False,
        min_confidence: float = 0.0,
    ) -> list[When]:
        """The sub-events, at any depth, that were under way from `start` to `end`, in date order.

        `within` keeps only those that lie wholly in the period. An undated event is listed when the dates
        that it inherits do, or when no period is given.
        """
        edges = edge_filter(stated_only, min_confidence)
        period = Period.between(start, end)
        choice = {"from": period.first_day, "to": period.last_day, "within": within, "undated": True, **edges}
        rows = self.db.read("subevents_between", title=self.event(title).title, **choice)
        listed = [When(inferred_from=None, **row) for row in rows]
        found = [when for when in listed if when.dates]
        for undated in batches((when for when in listed if not when.dates), _BATCH):
            ancestry = self._ancestry([when.title for when in undated], edges)
            inherited = (_inherited(when, ancestry[when.title]) for when in undated)
            found += [when for when in inherited if period == Period() or period.holds(when.start, when.end)]
        return sorted(found, key=lambda w: (w.start is None, w.start, w.end, bool(w.inferred_from), w.title))

    def _ancestry(self, titles: Sequence[str], edges: dict[str, Any]) -> Ancestry:
        rows = self.db.read("answers/ancestry", titles=titles, **edges)
        found = {
            row["title"]: sorted(map(Ancestor._make, row["ancestors"]), key=Ancestor.order) for row in rows
        }
        return {title: found.get(title, []) for title in titles}


def date_giver(ancestors: Iterable[Ancestor]) -> Ancestor | None:
    """The ancestor whose dates an undated event inherits: a stated one if possible, and the shortest."""
    return next((ancestor for ancestor in ancestors if ancestor.dates), None)


def _inherited(undated: When, ancestors: Iterable[Ancestor]) -> When:
    giver = date_giver(ancestors)
    if giver is None:
        return undated
    return undated._replace(
        dates=giver.dates,
        start=giver.start,
        end=giver.end,
        inferred_from=giver.title,
        predicted=undated.predicted or giver.predicted,
    )
