"""Wikipedia into the knowledge base: from files, or from the live API."""

import os
import time
from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from eventkb.errors import InputError
from eventkb.ingest.wikipedia.batches import FileEnd, read_batch, split_into_batches
from eventkb.ingest.wikipedia.files import File, find_files, fingerprint
from eventkb.ingest.wikipedia.outcomes import IngestCounts, Reading
from eventkb.pages import Page
from eventkb.parallel import parallel_map
from eventkb.progress import log, step

if TYPE_CHECKING:
    from eventkb import KnowledgeBase

__all__ = ["IngestCounts", "IngestError", "crawl_wikipedia", "ingest_wikipedia"]

_CHECKPOINT_SECONDS = 2


class IngestError(InputError):
    """Some files could not be read, or not to their end. All that `counts` shows was stored."""

    def __init__(self, problems: list[str], counts: IngestCounts) -> None:
        self.problems, self.counts = problems, counts
        super().__init__("\n".join([*problems, *(["What was read has been stored."] if counts.read else [])]))


def ingest_wikipedia(
    kb: "KnowledgeBase",
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    *,
    all_events: bool = False,
    reread: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> IngestCounts:
    """Store the events in XML dumps, saved pages, wikitext files, saved API replies and folders of them.

    `all_events` vouches that every article is an event. Files that an earlier run finished are skipped,
    unless `reread`. Parsing uses `workers` processes (default: every core) or the Dask `scheduler`.
    A file that cannot be read raises `IngestError`, after all the others are stored.
    """
    files = find_files([paths] if isinstance(paths, str | os.PathLike) else paths)
    marks = {file: fingerprint(file.path, all_events) for file in files}
    finished = set() if reread else kb.finished(filter(None, marks.values()))
    unread = [file for file in files if marks[file] not in finished]
    run = _Run(kb, marks, IngestCounts(finished_files=len(files) - len(unread)))
    with step("Reading Wikipedia", sum(file.path.stat().st_size for file in unread) or None) as advance:
        read = partial(read_batch, all_events=all_events)
        batches = split_into_batches(unread, advance)
        with closing(parallel_map(read, batches, workers=workers, scheduler=scheduler)) as readings:
            run.store(readings)
    if run.strays and not (run.counts.read or run.counts.finished_files):
        run.problems.append("None of the files is MediaWiki content.")
    if run.problems:
        raise IngestError(run.problems, run.counts)
    return run.counts


def crawl_wikipedia(
    kb: "KnowledgeBase",
    titles: str | Iterable[str] = (),
    *,
    categories: str | Iterable[str] = (),
    depth: int | None = None,
    max_pages: int = 2000,
    refresh: bool = False,
    all_events: bool = False,
    contact: str | None = None,
    api_url: str | None = None,
) -> IngestCounts:
    """Download these pages and the members of these categories, and what lies up to `depth` steps on.

    A step follows a link or "Part of" from an event, or goes into a subcategory; the default is one step
    from a title and none from a category. Only new and changed pages are downloaded, at most `max_pages`,
    so the same call resumes a crawl or refreshes it. `refresh` also checks every event in the graph.
    `all_events` vouches for the starting pages only. `contact` is your e-mail address or web page.
    A starting page or category that does not exist raises `IngestError`, after the rest is stored.
    """
    from eventkb.ingest.wikipedia.client import WIKIPEDIA_API, Client
    from eventkb.ingest.wikipedia.crawl import Crawl

    with (
        closing(Client(api_url or WIKIPEDIA_API, contact)) as client,
        step("Crawling Wikipedia", max_pages) as advance,
    ):
        crawl = Crawl(kb, client, max_pages, all_events, advance)
        for title in [titles] if isinstance(titles, str) else titles:
            crawl.add_title(title, 1 if depth is None else depth)
        for category in [categories] if isinstance(categories, str) else categories:
            crawl.add_category(category, depth or 0)
        if refresh:
            crawl.add_stored_events()
        crawl.run()
    if crawl.problems:
        raise IngestError(crawl.problems, crawl.counts)
    return crawl.counts


class _Run:
    """Stores readings, and every few seconds records which files are wholly in the graph."""

    def __init__(self, kb: "KnowledgeBase", marks: dict[File, str | None], counts: IngestCounts) -> None:
        self.kb, self.marks, self.counts = kb, marks, counts
        self.problems: list[str] = []
        self.strays = 0  # files in folders that are something else
        self._finished: list[str] = []
        self._more = True

    def store(self, readings: Iterator[tuple[Reading, list[FileEnd]]]) -> None:
        while self._more:
            self.kb.add_pages(self._pages_until_checkpoint(readings))
            if self._finished:
                self.kb.mark_finished(self._finished)
                self._finished = []

    def _pages_until_checkpoint(self, readings: Iterator[tuple[Reading, list[FileEnd]]]) -> Iterator[Page]:
        due = time.monotonic() + _CHECKPOINT_SECONDS
        for reading, ends in readings:
            self.counts.add(reading)
            for end in ends:
                self._end(end)
            yield from reading.pages
            if self._finished and time.monotonic() >= due:
                return
        self._more = False

    def _end(self, end: FileEnd) -> None:
        if end.error is None:
            self._finished += filter(None, [self.marks[end.file]])
        elif end.recognised or end.file.named:
            self.problems.append(f"Cannot read {end.file.path}: {end.error}.")
        else:
            self.strays += 1
            log.warning("Skipped %s: %s.", end.file.path, end.error)
