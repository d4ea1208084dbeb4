"""Links from news chains to events, kept up to date as either side changes.

Documents and events are indexed under keys, and meet only where they share one. A document's `_Tie` node
says which step it waits for: sign, link (or relink, when only events have changed), group, or none.
Its stamp changes whenever work on it is outdated, so that a result which arrives late is not stored.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

import orjson

from eventkb.batches import batches
from eventkb.database import Row, Transaction
from eventkb.documents import Document
from eventkb.events import Event
from eventkb.progress import step
from eventkb.store.content import checksums
from eventkb.store.hierarchy import edge_filter
from eventkb.store.lookup import Lookup
from eventkb.store.news import chain_row, read_central
from eventkb.store.pages import Pages
from eventkb.stories import Coverage, KnownEvent, Linked

_EVENTS_PER_WRITE = 2000
_IDS_PER_WRITE = 10_000
_TERMS_PER_SEARCH = 1000  # Lucene takes 1,024
_MOST_LINKS_READ = 2000
_MANY_EVENTS = 20_000  # past which linking every document again is quicker than finding those concerned

KeysOf = Callable[[KnownEvent], Iterable[str]]


class Waiting(NamedTuple):
    """A document that waits for a step, with its central chains. It makes that step's row to store."""

    document: Document
    central: list[int]
    stamp: float

    def signed(self, signature: bytes, terms: Iterable[str], keys: Iterable[str]) -> Row:
        """`terms` find the documents like it, and `keys` all events that could change its links."""
        return self._row(signature=signature, terms=checksums(terms) or "none", keys=checksums(keys))

    def linked(self, linked: Linked) -> Row:
        events = {reference.chain: reference.event for reference in linked.references}
        return self._row(
            event=next((events[chain] for chain in self.central if chain in events), None),
            references=[reference._asdict() for reference in linked.references],
            chains=list(map(chain_row, linked.chains)),
        )

    def _row(self, **values: object) -> Row:
        return {"id": self.document.id, "stamp": self.stamp, **values}


class Candidates(NamedTuple):
    """The events that share a key with some documents."""

    events: list[Row]

    def under(self, keys: Iterable[str]) -> Iterator[tuple[KnownEvent, list[str]]]:
        """Each event with those of the keys that it has."""
        terms = defaultdict(list)
        for key in keys:
            terms[checksums([key])].append(key)
        for row in self.events:
            anchors = tuple(map(tuple, orjson.loads(row["anchors"])))
            shared = [key for term in terms.keys() & row["keys"].split() for key in terms[term]]
            yield KnownEvent(Event.from_properties(row["event"]), anchors), shared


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

    def to_sign(self, ids: Sequence[str]) -> list[Waiting]:
        """Those of these documents that still wait for a signature."""
        return self._waiting(ids, "sign")[0]

    def store_signatures(self, rows: list[Row]) -> None:
        self.db.write(lambda tx: tx.run("stories/put_signatures", documents=rows))

    def to_link(self, ids: Sequence[str]) -> tuple[list[Waiting], Candidates]:
        """Those of these documents that still wait for links, and the events that they may refer to."""
        documents, terms = self._waiting(ids, "link", "relink")
        return documents, Candidates(self.db.read("stories/find_targets", searches=_searches(terms)))

    def store_links(self, rows: list[Row]) -> None:
        self.db.write(lambda tx: tx.run("stories/put_links", documents=rows))

    def _waiting(self, ids: Sequence[str], *steps: str) -> tuple[list[Waiting], set[str]]:
        def read(tx: Transaction) -> tuple[list[Waiting], set[str]]:
            ties = {row["id"]: row for row in tx.run("stories/waiting", ids=ids, steps=list(steps))}
            documents = [
                Waiting(document, central, ties[document.id]["stamp"])
                for document, central in read_central(tx, list(ties))
            ]
            return documents, {term for tie in ties.values() for term in (tie["keys"] or "").split()}

        return self.db.write(read)  # for the lock: no document is replaced between these reads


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


def _searches(terms: Iterable[str]) -> list[str]:
    return [" ".join(batch) for batch in batches(terms, _TERMS_PER_SEARCH)]
