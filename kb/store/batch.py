"""Writes one batch of pages, so that the graph does not depend on their order."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

import orjson

from eventkb.batches import batches
from eventkb.database import Row, Transaction
from eventkb.pages import Article, Page, Redirect
from eventkb.store.content import Content, checksums, event_properties, stub_properties
from eventkb.store.corrections import move_rulings
from eventkb.store.edges import Source, link, prune, touch
from eventkb.store.names import redirects_to, resolve

_TERMS_PER_SEARCH = 500  # Lucene allows 1,024


@dataclass
class PageCounts:
    """The pages that were stored, and those of which the graph had this revision or a newer one."""

    events: int = 0
    redirects: int = 0
    others: int = 0
    unchanged: int = 0


class Finished(NamedTuple):
    """Follows the last page of a file, or of a stretch of one."""

    fingerprint: str


class Record(NamedTuple):
    """A page as its `_Page` node holds it."""

    title: str
    version: list[int]  # revision id, time, and a tie-break that makes the order total
    target: str | None
    role: str | None  # "event", "section" for a redirect to a section, or None


class Batch:
    """The newest version of each page added to it."""

    def __init__(self) -> None:
        self.pages = 0
        self.links = 0
        self.finished: set[str] = set()
        self._records: dict[str, Record] = {}
        self._events: dict[str, tuple[Content, Row]] = {}

    def add(self, page: Page | Finished) -> None:
        if isinstance(page, Finished):
            self.finished.add(page.fingerprint)
            return
        self.pages += 1
        event = None
        if isinstance(page, Article):
            self.links += len(page.links)
            content = Content(page.parents, page.links)
            packed, properties = content.pack(), event_properties(page)
            row = {"title": page.title, "content": packed, "wants": checksums(content.names())}
            event = content, row | {"properties": properties}
            checksum = zlib.crc32(orjson.dumps(properties) + packed)
            record = Record(page.title, [*page.revision, _tie_break(3, checksum)], None, "event")
        elif isinstance(page, Redirect) and page.to_section:
            record = Record(page.title, [*page.revision, _tie_break(1, 0)], None, "section")
        elif isinstance(page, Redirect):
            checksum = zlib.crc32(page.target.encode())
            record = Record(page.title, [*page.revision, _tie_break(2, checksum)], page.target, None)
        else:
            record = Record(page.title, [*page.revision, 0], None, None)
        rival = self._records.get(page.title)
        if rival is None or rival.version < record.version:
            self._records[page.title] = record
            if event:
                self._events[page.title] = event

    def write(self, tx: Transaction) -> list[Record]:
        """Store what is newer than the graph's, and mark older articles that this affects as stale."""
        if self.finished:
            tx.run("pages/mark_finished", fingerprints=list(self.finished))
        titles = sorted(self._records)  # neighbours in the index, which outgrows the server's cache
        known = {row["title"]: row for row in tx.run("pages/known", titles=titles)}
        new = [self._records[title] for title in titles if title not in known]
        newer = [
            self._records[t] for t, row in known.items() if (row["version"] or []) < self._records[t].version
        ]
        stored = new + newer
        if new:
            tx.run("pages/create", rows=list(map(list, new)))
        if newer:
            tx.run("pages/update", rows=list(map(list, newer)))

        redefined = [
            record for record in newer if _meaning(known[record.title]) != _meaning(record._asdict())
        ]
        leads = resolve(tx, {record.target for record in new if record.target})
        seeds = {record.title for record in redefined} | {
            record.title
            for record in new
            if record.role == "event" or (record.target and leads.title(record.target) in leads.events)
        }
        old_targets = {target for record in redefined if (target := known[record.title]["target"])}
        names = resolve(tx, seeds | old_targets)
        articles = [record.title for record in stored if record.role == "event"]
        aliases = redirects_to(tx, seeds.union(names.events, articles))
        _mark_stale(tx, seeds.union(*(aliases[seed] for seed in seeds)))

        demoted = [record.title for record in redefined if known[record.title]["role"] == "event"]
        changed = self._put_events(tx, articles, demoted, aliases)
        renamed = [{"title": title, "aliases": sorted(aliases[title])} for title in names.events - changed]
        if renamed:
            changed.update(row["title"] for row in tx.run("events/set_aliases", events=renamed))
        changed |= move_rulings(tx, {alias: title for title in names.events for alias in aliases[title]})
        touch(tx, changed | prune(tx, demoted))
        return stored

    def _put_events(
        self, tx: Transaction, articles: list[str], demoted: list[str], aliases: dict[str, set[str]]
    ) -> set[str]:
        """An event whose page is no longer one becomes a stub, which stays while an edge needs it."""
        rows: list[Row] = [{"title": title, "properties": stub_properties(title)} for title in demoted]
        sources = [Source(title, Content((), ())) for title in demoted]
        for title in articles:
            content, row = self._events[title]
            properties = row["properties"] | {"aliases": sorted(aliases[title])}
            rows.append(row | {"properties": properties})
            sources.append(Source(title, content))
        if not rows:
            return set()
        tx.run("events/put", events=rows)
        return link(tx, sources)


def _tie_break(rank: int, checksum: int) -> int:
    # 31 bits, so that Neo4j packs the whole version into the node's property record.
    return rank << 29 | checksum >> 3


def _meaning(page: dict[str, Any]) -> tuple[bool, str | None, str | None]:
    return page["version"] is not None, page["target"], page["role"]


def _mark_stale(tx: Transaction, names: Iterable[str]) -> None:
    if searches := list(map(checksums, batches(names, _TERMS_PER_SEARCH))):
        tx.run("pages/mark_stale", searches=searches)
