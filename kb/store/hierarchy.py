"""Reads the event hierarchy. Predicted edges are followed and marked, unless `stated_only` is set."""

from collections.abc import Iterable
from typing import Any

from eventkb.database import Row
from eventkb.errors import InputError
from eventkb.events import Evidence, Explanation, Parent, Relative, Step
from eventkb.store.base import in_one_transaction
from eventkb.store.lookup import Lookup
from eventkb.tree import Child, Tree, lay_out

_MOST_ROWS = 1_000_000


class Hierarchy(Lookup):
    """Reads the event hierarchy."""

    @in_one_transaction
    def parents(self, title: str, *, stated_only: bool = False, min_confidence: float = 0.0) -> list[Parent]:
        """The events that this one is directly part of, stated ones first."""
        edges = edge_filter(stated_only, min_confidence)
        return [Parent(**row) for row in self.db.read("parents", title=self.event(title).title, **edges)]

    @in_one_transaction
    def ancestors(
        self, title: str, *, stated_only: bool = False, min_confidence: float = 0.0
    ) -> list[Relative]:
        """Every event that this one is part of, at any depth, in date order."""
        edges = edge_filter(stated_only, min_confidence)
        return [Relative(**row) for row in self.db.read("ancestors", title=self.event(title).title, **edges)]

    @in_one_transaction
    def descendants(
        self, title: str, *, stated_only: bool = False, min_confidence: float = 0.0
    ) -> list[Relative]:
        """Every event that is part of this one, at any depth, in date order."""
        edges = edge_filter(stated_only, min_confidence)
        return [
            Relative(**row) for row in self.db.read("descendants", title=self.event(title).title, **edges)
        ]

    @in_one_transaction
    def tree(
        self, title: str, *, depth: int | None = None, stated_only: bool = False, min_confidence: float = 0.0
    ) -> Tree:
        """An event with its sub-events, down to `depth` levels."""
        if depth is not None and depth < 0:
            raise InputError("The depth cannot be negative.")
        edges = edge_filter(stated_only, min_confidence)
        root = self.event(title)
        children: dict[str, list[Child]] = {}
        frontier, seen, level = {root.title}, {root.title}, 0
        while frontier and level != depth:
            rows = self.db.read("hierarchy/children", titles=list(frontier), **edges)
            children |= _by_parent(rows)
            frontier = {child[0] for row in rows for child in row["children"]} - seen
            seen |= frontier
            level += 1
        if frontier:  # a nearer parent of an event can lie below the cut
            children = (
                _by_parent(self.db.read("hierarchy/detours", titles=list(seen - {root.title}))) | children
            )
        dates = str(root.dates) if root.dates else None
        return lay_out(Child(root.title, root.kind, dates, root.stub, None, None), children, depth)

    @in_one_transaction
    def why(
        self, child: str, parent: str, *, stated_only: bool = False, min_confidence: float = 0.0
    ) -> Explanation:
        """Whether one event is part of another, with the path and the evidence for each step."""
        edges = edge_filter(stated_only, min_confidence)
        bottom, top = self.event(child), self.event(parent)
        pair = {"child": bottom.title, "parent": top.title}
        path = self.db.read("why", **pair, **edges)
        evidence = self.evidence((row["child"], row["parent"]) for row in path) if path else {}
        steps = tuple(
            Step(**row, **evidence.get((row["child"], row["parent"], row["source"]), Evidence())._asdict())
            for row in path
        )
        rejected = bool(self.db.read("rulings/rejected", **pair))
        guessed = any(step.source == "predicted" for step in steps)
        if guessed and rejected:
            steps = ()
        return Explanation(
            **pair,
            answer="not known" if not steps else "likely" if guessed else "yes",
            steps=steps,
            dates_conflict=bool(bottom.dates and top.dates and not bottom.dates.overlaps(top.dates)),
            rejected=rejected,
        )

    def evidence(self, pairs: Iterable[tuple[str, str]]) -> dict[tuple[str, str, str], Evidence]:
        """What the edges between these exact titles rest on, by child, parent and source."""
        return {
            (row["child"], row["parent"], row["source"]): Evidence(
                row["sentence"], row["section"], row["url"]
            )
            for row in self.db.read("evidence", pairs=list(map(list, pairs)))
        }

    def roots(self, *, stated_only: bool = False, min_confidence: float = 0.0) -> list[str]:
        """The events that have sub-events and are part of nothing, those with most children first."""
        return [row["title"] for row in self.db.read("roots", **edge_filter(stated_only, min_confidence))]

    def cycles(self) -> list[list[str]]:
        """Each ring of stated edges, as titles that are each part of the next, and the last of the first."""
        rings = {frozenset(row["through"]): row["through"] for row in self.db.read("cycles")}
        return list(rings.values())

    def stats(self) -> dict[str, int]:
        """How many events, edges, documents and so on the knowledge base holds."""
        return self.db.read("stats")[0]


def _by_parent(rows: Iterable[Row]) -> dict[str, list[Child]]:
    return {row["title"]: list(map(Child._make, row["children"])) for row in rows}


def edge_filter(stated_only: bool, min_confidence: float) -> dict[str, Any]:
    """The parameters by which a query chooses the edges that it follows."""
    if not 0 <= min_confidence <= 1:
        raise InputError("The minimum confidence must lie between 0 and 1.")
    # A float always: Neo4j plans a query anew for each type of its parameters.
    return {"stated_only": stated_only, "min_confidence": float(min_confidence)}


def checked_limit(limit: int) -> int:
    if not 1 <= limit <= _MOST_ROWS:
        raise InputError(f"The limit must lie between 1 and {_MOST_ROWS:,}.")
    return limit
