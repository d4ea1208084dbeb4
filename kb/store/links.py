"""Links from news chains to events, kept up to date as either side changes.

Documents and events are indexed under keys, and meet only where they share one. A document's `_Tie` node
says which step it waits for: link (or relink, when only events have changed), sign, group, or none.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from eventkb.batches import batches
from eventkb.database import Transaction
from eventkb.documents import Document, Reference
from eventkb.events import Event
from eventkb.progress import step
from eventkb.store.content import checksums
from eventkb.store.hierarchy import edge_filter
from eventkb.store.lookup import Lookup
from eventkb.store.news import read_central
from eventkb.store.pages import Pages
from eventkb.stories import Coverage

_EVENTS_PER_WRITE = 2000
_IDS_PER_WRITE = 10_000
_TERMS_PER_SEARCH = 1000  # Lucene takes 1,024
_MANY_EVENTS = 20_000  # past which linking every document again is quicker than finding those concerned

FindEvents = Callable[[Collection[str]], Mapping[str, Sequence[Event]]]


class Linked(NamedTuple):
    """The links of a document, and the keys of all events that could change them."""

    keys: Collection[str]
    references: list[Reference]


LinkDocuments = Callable[[Sequence[tuple[Document, list[int]]], FindEvents], Iterable[Linked]]


class Links(Lookup, Pages):
    """Links from news chains to events."""

    def news_about(
        self, title: str, *, stated_only: bool = False, min_confidence: float = 0.0
    ) -> list[Coverage]:
        """The articles that are centrally about an event or any of its sub-events, by date."""
        edges = edge_filter(stated_only, min_confidence)
        return [Coverage(**row) for row in self.db.read("news_about", title=self.event(title).title, **edges)]

    def documents_due(self, *steps: str) -> list[str]:
        """The ids of the documents that wait for one of these steps, by date."""
        return [row["id"] for row in self.db.stream("stories/due", steps=list(steps))]

    def index_events(self, keys_of: Callable[[Event], Iterable[str]], version: str) -> None:
        """Index the events that have changed, and make the documents that they concern due for linking.

        A new `version`, of the keys or of the models, makes everything due.
        """
        states = self.db.read("stories/state")
        if not states:
            return
        is_new = states[0]["version"] != version
        titles, tick = self.changes_since(0 if is_new else states[0]["tick"])
        if not (titles or is_new):
            return
        relink_all = is_new or len(titles) > _MANY_EVENTS
        with step("Indexing events", len(titles)) as advance:
            for batch in batches(titles, _EVENTS_PER_WRITE):
                self.db.write(partial(_index, titles=batch, keys_of=keys_of, relink=not relink_all))
                advance(len(batch))
        if relink_all:
            for ids in batches([row["id"] for row in self.db.stream("stories/all_ties")], _IDS_PER_WRITE):
                self.db.write(partial(_relink, ids=ids, forget=is_new))
        self.db.write(lambda tx: tx.run("stories/set_state", version=version, tick=tick))

    def link_documents(self, ids: Sequence[str], link: LinkDocuments) -> None:
        """Replace the links of documents with those that `link` gives for them and their central chains."""

        def work(tx: Transaction) -> None:
            documents = read_central(tx.run, ids)
            rows = []
            for (document, central), linked in zip(
                documents, link(documents, partial(_find, tx)), strict=True
            ):
                events = {reference.chain: reference.event for reference in linked.references}
                rows.append(
                    {
                        "id": document.id,
                        "keys": checksums(linked.keys),
                        "event": events.get(central[0]) if central else None,
                        "references": [reference._asdict() for reference in linked.references],
                    }
                )
            tx.run("stories/put_links", documents=rows)

        self.db.write(work)


def _index(
    tx: Transaction, titles: list[str], keys_of: Callable[[Event], Iterable[str]], relink: bool
) -> None:
    targets = []
    touched: set[str] = set()
    for row in tx.run("stories/events", titles=titles):
        keys = checksums(keys_of(Event.from_properties(row["event"]))) if row["event"] else None
        if keys != row["keys"]:
            targets.append({"title": row["title"], "keys": keys})
        if relink:
            touched.update((keys or "").split(), (row["keys"] or "").split())
    if touched:
        ids = [row["id"] for row in tx.run("stories/find_ties", searches=_searches(touched))]
        _relink(tx, ids, forget=False)
    tx.run("stories/put_targets", targets=targets)


def _relink(tx: Transaction, ids: list[str], forget: bool) -> None:
    tx.run("stories/relink", ids=ids, forget=forget)


def _find(tx: Transaction, keys: Collection[str]) -> dict[str, list[Event]]:
    terms = {key: checksums([key]) for key in keys}
    found: dict[str, list[Event]] = {term: [] for term in terms.values()}
    for row in tx.run("stories/find_targets", searches=_searches(found)):
        event = Event.from_properties(row["event"])
        for term in found.keys() & row["keys"].split():
            found[term].append(event)
    return {key: found[term] for key, term in terms.items() if found[term]}


def _searches(terms: Iterable[str]) -> list[str]:
    return [" ".join(batch) for batch in batches(terms, _TERMS_PER_SEARCH)]
