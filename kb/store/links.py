"""Links from news chains to events, kept up to date as either side changes.

Documents and events are indexed under keys, and meet only where they share one. A document's `_Tie` node
says which step it waits for: link (or relink, when only events have changed), sign, group, or none.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import orjson

from eventkb.batches import batches
from eventkb.database import Row, Transaction
from eventkb.documents import Chain, Document, Reference
from eventkb.events import Event
from eventkb.progress import step
from eventkb.store.content import checksums
from eventkb.store.hierarchy import edge_filter
from eventkb.store.lookup import Lookup
from eventkb.store.news import chain_row, read_central
from eventkb.store.pages import Pages
from eventkb.stories import Coverage, KnownEvent

_EVENTS_PER_WRITE = 2000
_IDS_PER_WRITE = 10_000
_TERMS_PER_SEARCH = 1000  # Lucene takes 1,024
_MOST_LINKS_READ = 2000
_MANY_EVENTS = 20_000  # past which linking every document again is quicker than finding those concerned

FindEvents = Callable[[Collection[str]], Iterable[tuple[KnownEvent, list[str]]]]  # each with its keys
KeysOf = Callable[[KnownEvent], Iterable[str]]


class Linked(NamedTuple):
    """The links of a document, and the keys of all events that could change them."""

    keys: Collection[str]
    references: list[Reference]
    chains: Sequence[Chain] = ()  # for events that are named outside the document's own; numbered after those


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

    def index_events(self, keys_of: KeysOf, version: str) -> None:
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
        changed, due = set(titles), set(titles)
        # The texts of an article's links are names of the events that they lead to.
        for batch in batches([] if is_new else titles, _EVENTS_PER_WRITE):
            due.update(row["title"] for row in self.db.read("stories/linked_from", titles=batch))
        relink_all = is_new or len(changed) > _MANY_EVENTS
        index = partial(_index, changed=changed, keys_of=keys_of, relink=not relink_all)
        with step("Indexing events", len(due)) as advance:
            for batch in batches(sorted(due), _EVENTS_PER_WRITE):
                self.db.write(partial(index, titles=batch))
                advance(len(batch))
        if relink_all:
            for ids in batches([row["id"] for row in self.db.stream("stories/all_ties")], _IDS_PER_WRITE):
                self.db.write(partial(_relink, ids=ids, forget=is_new))
        self.db.write(lambda tx: tx.run("stories/set_state", version=version, tick=tick))

    def link_documents(self, ids: Sequence[str], link: LinkDocuments) -> None:
        """Replace the links of documents with those that `link` gives for them and their central chains."""

        def work(tx: Transaction) -> None:
            documents = read_central(tx.run, ids)
            results = zip(documents, link(documents, partial(_find, tx)), strict=True)
            tx.run("stories/put_links", documents=[_row(*read, linked) for read, linked in results])

        self.db.write(work)


def _row(document: Document, central: list[int], linked: Linked) -> Row:
    events = {reference.chain: reference.event for reference in linked.references}
    return {
        "id": document.id,
        "keys": checksums(linked.keys),
        "event": next((events[chain] for chain in central if chain in events), None),
        "references": [reference._asdict() for reference in linked.references],
        "chains": list(map(chain_row, linked.chains)),
    }


def _index(tx: Transaction, titles: list[str], changed: set[str], keys_of: KeysOf, relink: bool) -> None:
    targets = []
    touched: set[str] = set()
    for row in tx.run("stories/events", titles=titles, most=_MOST_LINKS_READ):
        known = row["event"] and KnownEvent.of(Event.from_properties(row["event"]), dict(row["link_texts"]))
        anchors = known and orjson.dumps(known.anchors).decode()
        if row["title"] not in changed and anchors == row["anchors"]:
            continue
        keys = known and checksums(keys_of(known))
        if (keys, anchors) != (row["keys"], row["anchors"]):
            targets.append({"title": row["title"], "keys": keys, "anchors": anchors})
        if relink:
            touched.update((keys or "").split(), (row["keys"] or "").split())
    if touched:
        ids = [row["id"] for row in tx.run("stories/find_ties", searches=_searches(touched))]
        _relink(tx, ids, forget=False)
    tx.run("stories/put_targets", targets=targets)


def _relink(tx: Transaction, ids: list[str], forget: bool) -> None:
    tx.run("stories/relink", ids=ids, forget=forget)


def _find(tx: Transaction, keys: Collection[str]) -> Iterator[tuple[KnownEvent, list[str]]]:
    terms = defaultdict(list)
    for key in keys:
        terms[checksums([key])].append(key)
    for row in tx.run("stories/find_targets", searches=_searches(terms)):
        event = KnownEvent(
            Event.from_properties(row["event"]), tuple(map(tuple, orjson.loads(row["anchors"])))
        )
        yield event, [key for term in terms.keys() & row["keys"].split() for key in terms[term]]


def _searches(terms: Iterable[str]) -> list[str]:
    return [" ".join(batch) for batch in batches(terms, _TERMS_PER_SEARCH)]
