"""The user's word on the hierarchy. It outranks infoboxes and predictions, and survives both."""

from collections.abc import Mapping
from typing import NamedTuple

from eventkb.database import Transaction
from eventkb.errors import InputError
from eventkb.store.content import Content
from eventkb.store.edges import Source, link, prune, touch
from eventkb.store.hierarchy import checked_limit, edge_filter
from eventkb.store.lookup import Lookup


class Ruling(NamedTuple):
    """That one event is, or is not, part of another."""

    child: str
    parent: str
    confirmed: bool


class Doubt(NamedTuple):
    """A prediction to review. `children` counts the child's own; `stub` describes the parent."""

    child: str
    parent: str
    stub: bool
    confidence: float
    children: int
    evidence: str | None
    url: str


class Corrections(Lookup):
    """The user's word on the hierarchy."""

    def review(self, *, limit: int = 20, min_confidence: float = 0.0) -> list[Doubt]:
        """The predictions most worth a look: doubtful ones, and those that carry many sub-events along."""
        rows = self.db.read("review", limit=checked_limit(limit), **edge_filter(False, min_confidence))
        return [Doubt(**row) for row in rows]

    def confirm(self, child: str, parent: str) -> Ruling:
        """State that one event is part of another."""
        return self._rule(child, parent, confirmed=True)

    def reject(self, child: str, parent: str) -> Ruling:
        """State that one event is not part of another, whatever an infobox or a model says."""
        return self._rule(child, parent, confirmed=False)

    def undo(self, child: str, parent: str) -> Ruling:
        """Take back a confirmation or a rejection. An infobox's edge returns now, a prediction at `infer`."""
        pair = self.event(child).title, self.event(parent).title

        def work(tx: Transaction) -> Ruling:
            rulings = (Ruling(**row) for row in tx.run("rulings/of", titles=[pair[0]]))
            ruling = next((ruling for ruling in rulings if ruling[:2] == pair), None)
            if ruling is None:
                raise InputError(
                    f"You have not confirmed or rejected that “{pair[0]}” is part of “{pair[1]}”."
                )
            tx.run("rulings/clear", **ruling._asdict())
            articles = tx.run("pages/content", titles=[ruling.child])
            changed = link(tx, [Source(row["title"], Content.unpack(row["content"])) for row in articles])
            touch(tx, changed.union(pair, prune(tx, pair)))
            return ruling

        return self.db.write(work)

    def _rule(self, child: str, parent: str, *, confirmed: bool) -> Ruling:
        ruling = Ruling(self.event(child).title, self.event(parent).title, confirmed)
        if ruling.child == ruling.parent:
            raise InputError(f"“{child}” and “{parent}” are the same event.")

        def work(tx: Transaction) -> None:
            if confirmed and tx.run("why", child=ruling.parent, parent=ruling.child, **edge_filter(True, 0)):
                raise InputError(
                    f"“{ruling.parent}” is stated to be part of “{ruling.child}”, so this makes a cycle. "
                    "Reject an edge of that path first; `eventkb why` shows it."
                )
            _record(tx, ruling)
            touch(tx, ruling[:2])

        self.db.write(work)
        return ruling


def move_rulings(tx: Transaction, renamed: Mapping[str, str]) -> set[str]:
    """Carry rulings over from titles that have become redirects. Returns the events that changed."""
    changed: set[str] = set()
    for row in tx.run("rulings/of", titles=list(renamed)) if renamed else ():
        old = Ruling(**row)
        new = Ruling(renamed.get(old.child, old.child), renamed.get(old.parent, old.parent), old.confirmed)
        tx.run("rulings/clear", **row)
        if new.child != new.parent:
            _record(tx, new)
        changed.update(old[:2], new[:2])
    return changed | prune(tx, changed)


def _record(tx: Transaction, ruling: Ruling) -> None:
    tx.run("rulings/clear", **ruling._asdict())
    tx.run("rulings/record", **ruling._asdict())
