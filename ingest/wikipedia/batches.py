"""Reads files on every core: their parts go to the workers in batches of about equal work."""

from collections import deque
from collections.abc import Container, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial

from eventkb.ingest.files import encoding_of
from eventkb.ingest.wikipedia import dump, multistream
from eventkb.ingest.wikipedia.files import File, title_of
from eventkb.ingest.wikipedia.outcomes import Outcome, Reading, page_or_reason, reason_for
from eventkb.ingest.wikipedia.parts import Checkpoint, Part, parts_of
from eventkb.ingest.wikipedia.site import is_article_title
from eventkb.ingest.wikipedia.wikitext import read_wikitext
from eventkb.pages import Page, Revision
from eventkb.parallel import parallel_map
from eventkb.progress import Advance
from eventkb.titles import normalize_title

_MAX_PARTS = 200
_BZIP2_RATIO = 4

Batch = list[Part | Checkpoint]


def read_files(
    files: Iterable[File],
    *,
    done: Container[str | None] = (),
    all_events: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Generator[tuple[Reading, list[Checkpoint]], None, None]:
    """The pages of the files, some at a time, and the checkpoints that follow them.

    A file that fails does not stop the others, and has no checkpoint after the one with its error.
    """
    screened: deque[Reading] = deque()
    sizes: list[int] = []
    failed: set[File] = set()

    def tasks() -> Iterator[Batch]:
        for batch in _batches(files, done, failed, sizes.append):
            screened.append(Reading(file_bytes=sum(sizes)))
            sizes.clear()
            yield [_screen(item, screened[-1], all_events) for item in batch]

    def until_failure(checkpoints: list[Checkpoint]) -> Iterator[Checkpoint]:
        for checkpoint in checkpoints:
            if checkpoint.file not in failed:
                yield checkpoint
            if checkpoint.error:
                failed.add(checkpoint.file)

    read = partial(_read_batch, all_events=all_events)
    with closing(parallel_map(read, tasks(), workers=workers, scheduler=scheduler)) as results:
        for reading, checkpoints in results:
            reading.extend(screened.popleft())
            yield reading, list(until_failure(checkpoints))


def _batches(
    files: Iterable[File], done: Container[str | None], failed: Container[File], advance: Advance
) -> Iterator[Batch]:
    batch: Batch = []
    size = 0
    for file in files:
        for item in parts_of(file, done, advance):
            if file in failed:
                break
            if isinstance(item, Part):
                # Closed only now, so that a whole file is always in the same batch as its checkpoint.
                if size >= dump.CHUNK_BYTES // 2 or len(batch) >= _MAX_PARTS:
                    yield batch
                    batch, size = [], 0
                size += len(item.data) * (_BZIP2_RATIO if item.format == "streams" else 1)
            batch.append(item)
    if batch:
        yield batch


def _screen(item: Part | Checkpoint, reading: Reading, all_events: bool) -> Part | Checkpoint:
    """Puts the plain cases among a dump's pages into `reading`, which costs less than sending them."""
    if isinstance(item, Checkpoint) or item.format != "dump":
        return item
    pages = list(dump.screen_pages(item.data, all_events=all_events))
    reading.add(page for page in pages if not isinstance(page, bytes))
    return item._replace(data=b"".join(page for page in pages if isinstance(page, bytes)))


def _read_batch(batch: Batch, *, all_events: bool) -> tuple[Reading, list[Checkpoint]]:
    reading = Reading()
    checkpoints = []
    for item in batch:
        if isinstance(item, Checkpoint):
            reading.non_articles += item.foreign_pages
            checkpoints.append(item)
            continue
        try:
            reading.add(_read_part(item, all_events))
        except Exception as failure:  # one odd file must not end the run
            is_dump = item.format in ("dump", "streams")
            checkpoints.append(Checkpoint(item.file, error=reason_for(failure), unusable=not is_dump))
    return reading, checkpoints


def _read_part(part: Part, all_events: bool) -> Iterable[Outcome]:
    if part.format in ("dump", "streams"):
        runs = [part.data] if part.format == "dump" else multistream.unpack(part.data)
        return (page for xml in runs for page in dump.read_pages(xml, all_events=all_events))
    if part.format == "api":
        from eventkb.ingest.wikipedia.api import read_api_file

        return read_api_file(part.data, part.file.modified, all_events=all_events)
    title, revision = normalize_title(title_of(part.file.path)), Revision(0, part.file.modified)
    if part.format == "wikitext":
        return [page_or_reason(title, lambda: _read_wikitext_file(title, part.data, revision, all_events))]
    from eventkb.ingest.wikipedia.html import html_in_mhtml, read_html

    html = html_in_mhtml(part.data) if part.format == "mhtml" else part.data
    return read_html(html, title, revision, all_events=all_events)


def _read_wikitext_file(title: str, data: bytes, revision: Revision, all_events: bool) -> Page | None:
    text = data.decode(encoding_of(data), "replace").replace("\r\n", "\n").replace("\r", "\n")
    return read_wikitext(title, text, revision, all_events=all_events) if is_article_title(title) else None
