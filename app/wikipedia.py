"""Wikipedia into the knowledge base: from files, or from the live API."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING

from eventkb.errors import InputError
from eventkb.ingest.wikipedia.batches import read_files
from eventkb.ingest.wikipedia.files import find_files
from eventkb.ingest.wikipedia.outcomes import IngestCounts, Reading
from eventkb.ingest.wikipedia.parts import Checkpoint
from eventkb.pages import Page
from eventkb.progress import Advance, log, step
from eventkb.store.batch import Finished

if TYPE_CHECKING:
    from eventkb import KnowledgeBase

__all__ = ["IngestCounts", "IngestError", "crawl_wikipedia", "ingest_wikipedia"]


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
    files = find_files([paths] if isinstance(paths, str | os.PathLike) else paths, all_events=all_events)
    read = partial(read_files, all_events=all_events, workers=workers, scheduler=scheduler)
    failures: list[Checkpoint] = []
    with ExitStack() as stack:
        readings = stack.enter_context(closing(read(files)))
        # The workers start on the files while the driver loads. A pipe could not be read again.
        can_start = not scheduler and all(file.fingerprint for file in files)
        head_start = list(islice(readings, 1 if can_start else 0))
        done = kb.finished(mark for file in files if not reread for mark in file.marks())
        unread = [file for file in files if file.fingerprint not in done]
        if done:
            stack.close()
            head_start, readings = [], stack.enter_context(closing(read(unread, done=done)))
        counts = IngestCounts(finished_files=len(files) - len(unread))
        with step("Reading Wikipedia", sum(file.size for file in unread) or None) as advance:
            kb.add_pages(_pages(chain(head_start, readings), counts, failures, advance))
    problems = [f"Cannot read {end.file.path}: {end.error}." for end in failures if not end.is_stray]
    if failures and not (problems or counts.read or counts.finished_files):
        problems = ["None of the files is MediaWiki content."]
    if problems:
        raise IngestError(problems, counts)
    return counts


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


def _pages(
    readings: Iterable[tuple[Reading, list[Checkpoint]]],
    counts: IngestCounts,
    failures: list[Checkpoint],
    advance: Advance,
) -> Iterator[Page | Finished]:
    for reading, checkpoints in readings:
        counts.add(reading)
        advance(reading.file_bytes)
        yield from reading.pages
        for checkpoint in checkpoints:
            if checkpoint.is_stray or checkpoint.notice:
                log.warning("Skipped %s: %s.", checkpoint.file.path, checkpoint.error or checkpoint.notice)
            if checkpoint.error:
                failures.append(checkpoint)
            elif checkpoint.mark:
                yield Finished(checkpoint.mark)
