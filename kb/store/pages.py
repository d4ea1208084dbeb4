"""Wikipedia pages into the graph."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

from eventkb.database import Transaction
from eventkb.pages import Page, Revision
from eventkb.store.base import Store
from eventkb.store.batch import Batch, Finished, PageCounts
from eventkb.store.content import Content
from eventkb.store.edges import Source, link, touch

_BATCH_PAGES = 20_000
_BATCH_LINKS = 25_000
_CHECKPOINT_PAGES = 500  # fewer are quicker to read again than to write in a batch of their own
_STALE_ARTICLES = 300


class Changes(NamedTuple):
    """The events that changed or went away, and the tick to ask from next time."""

    titles: list[str]
    tick: int


class Pages(Store):
    """Wikipedia pages into the graph."""

    def add_pages(self, pages: Iterable[Page | Finished]) -> PageCounts:
        """Store pages in atomic batches, keeping the newest revision of each.

        The graph is the same whatever their order, within a call or across calls.
        If `pages` raises an error, what it gave before is stored first.
        A `Finished` among them is recorded once the pages before it are stored.
        """
        counts = PageCounts()
        writing: Future[None] | None = None
        # One batch is written while the next is read.
        with ThreadPoolExecutor(1) as writer:
            try:
                for batch in _batches(pages):
                    if writing:
                        writing.result()
                    writing = writer.submit(self._write, batch, counts)
            except Exception:
                self._finish(writing)
                raise
            self._finish(writing)
        return counts

    def revisions(self, titles: Iterable[str]) -> dict[str, Revision]:
        """The stored revision of each title that has one."""
        rows = self.db.read("pages/known", titles=list(titles))
        return {row["title"]: Revision(*row["version"][:2]) for row in rows if row["version"]}

    def contents(self, titles: Iterable[str]) -> dict[str, Content]:
        """All that these events' articles link to, events or not, before redirects are followed."""
        rows = self.db.read("pages/content", titles=list(titles))
        return {row["title"]: Content.unpack(row["content"]) for row in rows}

    def changes_since(self, tick: int) -> Changes:
        """The events whose properties or outgoing stated edges changed after `tick`, or that lost an edge."""
        [row] = self.db.read("pages/changed", tick=tick)
        return Changes(row["titles"], row["now"])

    def finished(self, fingerprints: Iterable[str]) -> set[str]:
        """Those of these fingerprints that `add_pages` was given as `Finished`."""
        return {row["fingerprint"] for row in self.db.read("pages/finished", fingerprints=list(fingerprints))}

    def _write(self, batch: Batch, counts: PageCounts) -> None:
        stored = self.db.write(batch.write)
        events = sum(record.role == "event" for record in stored)
        others = sum(record.role is None and record.target is None for record in stored)
        counts.events += events
        counts.others += others
        counts.redirects += len(stored) - events - others
        counts.unchanged += batch.pages - len(stored)

    def _finish(self, writing: Future[None] | None) -> None:
        if writing:
            writing.result()
        # Once a run, not once a batch: in a dump, an article's targets are spread over all of them.
        while self.db.write(_relink_stale):
            pass


def _batches(pages: Iterable[Page | Finished]) -> Iterator[Batch]:
    batch = Batch()
    try:
        for page in pages:
            batch.add(page)
            enough = _CHECKPOINT_PAGES if isinstance(page, Finished) else _BATCH_PAGES
            if batch.pages >= enough or batch.links >= _BATCH_LINKS:
                yield batch
                batch = Batch()
    except Exception:
        yield batch
        raise
    if batch.pages or batch.finished:
        yield batch


def _relink_stale(tx: Transaction) -> bool:
    rows = tx.run("pages/take_stale", limit=_STALE_ARTICLES)
    if rows:
        touch(
            tx,
            link(tx, [Source(row["title"], Content.unpack(row["content"]), row["linked"]) for row in rows]),
        )
    return len(rows) == _STALE_ARTICLES
