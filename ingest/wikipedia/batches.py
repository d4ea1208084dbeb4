"""Files cut into batches of about equal work, and the reading of one batch in a worker.

A batch holds its bytes, so a worker on another machine needs no access to the files.
"""

from collections import deque
from collections.abc import Container, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain
from typing import NamedTuple

from eventkb.errors import InputError
from eventkb.ingest.wikipedia import dump
from eventkb.ingest.wikipedia.files import HEAD_BYTES, STRETCH_BYTES, File, Format, format_of, title_of
from eventkb.ingest.wikipedia.outcomes import Outcome, Reading, page_or_reason, reason_for
from eventkb.ingest.wikipedia.site import is_article_title
from eventkb.ingest.wikipedia.streams import open_blocks, read_at_least
from eventkb.ingest.wikipedia.wikitext import read_wikitext
from eventkb.pages import Page, Revision
from eventkb.parallel import parallel_map
from eventkb.progress import Advance, log
from eventkb.titles import normalize_title

MAX_FILE_BYTES = 2**26  # for the formats that are read whole
_MAX_PARTS = 200
_NOT_MEDIAWIKI = "it is no MediaWiki content: not an XML dump, a saved page, wikitext or an API reply"


class Part(NamedTuple):
    """A whole file, or some pages of a dump."""

    file: File
    format: Format
    data: bytes


class Checkpoint(NamedTuple):
    """Follows the last part of a file, or of a stretch of a dump."""

    file: File
    mark: str | None = None  # to record once the parts are stored
    error: str | None = None
    unusable: bool = False  # as opposed to MediaWiki content that failed
    foreign_pages: int = 0  # from another wiki

    @property
    def is_stray(self) -> bool:
        """Whether this is some other file that happened to lie in a folder."""
        return self.unusable and not self.file.named


Batch = list[Part | Checkpoint]


def read_files(
    files: Iterable[File],
    *,
    done: Container[str | None] = (),
    advance: Advance = lambda amount: None,
    all_events: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Generator[tuple[Reading, list[Checkpoint]], None, None]:
    """The pages of the files, some at a time, and the checkpoints that follow them."""
    screened: deque[Reading] = deque()

    def tasks() -> Iterator[Batch]:
        # Sending a page to a worker costs more than seeing here that it is no event.
        for batch in split_into_batches(files, done, advance):
            screened.append(Reading())
            yield [_screen(item, screened[-1], all_events) for item in batch]

    read = partial(read_batch, all_events=all_events)
    with closing(parallel_map(read, tasks(), workers=workers, scheduler=scheduler)) as results:
        for result in results:
            yield screened.popleft(), []
            yield result


def split_into_batches(
    files: Iterable[File], done: Container[str | None] = (), advance: Advance = lambda amount: None
) -> Iterator[Batch]:
    """Every file, less the stretches whose marks are `done`. A file that fails does not stop the others."""
    batch: Batch = []
    size = 0
    for item in chain.from_iterable(_parts(file, done, advance) for file in files):
        if isinstance(item, Part):
            # Closed only now, so that a whole file is always in the same batch as its checkpoint.
            if size >= dump.CHUNK_BYTES // 2 or len(batch) >= _MAX_PARTS:
                yield batch
                batch, size = [], 0
            size += len(item.data)
        batch.append(item)
    if batch:
        yield batch


def read_batch(batch: Batch, *, all_events: bool = False) -> tuple[Reading, list[Checkpoint]]:
    """The pages in a batch, and the checkpoints that follow them."""
    reading = Reading()
    checkpoints = []
    error = None
    for item in batch:
        if isinstance(item, Checkpoint):
            reading.non_articles += item.foreign_pages
            checkpoints.append(item._replace(error=error, unusable=True) if error else item)
            error = None
            continue
        try:
            reading.add(_read_part(item, all_events))
        except Exception as failure:  # one odd file must not end the run
            error = reason_for(failure)
    return reading, checkpoints


def _screen(item: Part | Checkpoint, reading: Reading, all_events: bool) -> Part | Checkpoint:
    """What is left of a part of a dump once the plain cases have gone into `reading`."""
    if isinstance(item, Checkpoint) or item.format != "dump":
        return item
    pages = list(dump.screen_pages(item.data, all_events=all_events))
    reading.add(page for page in pages if not isinstance(page, bytes))
    return item._replace(data=b"".join(page for page in pages if isinstance(page, bytes)))


def _parts(file: File, done: Container[str | None], advance: Advance) -> Iterator[Part | Checkpoint]:
    end = Checkpoint(file, file.fingerprint)
    try:
        with open_blocks(file.path, advance) as blocks:
            head = next(blocks, b"")
            format = format_of(file.path, head[:HEAD_BYTES])
            if format is None:
                end = Checkpoint(file, error=_NOT_MEDIAWIKI if head.strip() else "it is empty", unusable=True)
            elif format == "index":
                log.info("%s is the index of a multistream dump, which is not needed.", file.path)
            elif format != "dump":
                yield Part(file, format, _whole(chain([head], blocks)))
            elif site := dump.other_wiki(head):
                log.warning(
                    "%s is from %s, not the English Wikipedia: its pages are skipped.", file.path, site
                )
                end = end._replace(
                    foreign_pages=sum(run.count(b"<page>") for run in dump.split_dump(head, blocks))
                )
            else:
                yield from _dump_parts(file, dump.split_dump(head, blocks), done)
    except InputError as error:
        end = Checkpoint(file, error=str(error))
    except OSError as error:
        end = Checkpoint(file, error=error.strerror or str(error))
    yield end


def _dump_parts(
    file: File, runs: Iterable[bytes], done: Container[str | None]
) -> Iterator[Part | Checkpoint]:
    if file.stretch_mark(1) in done:
        log.info("Going on with %s from where an earlier run stopped.", file.path)
    stretch, size = 1, 0
    for pages in runs:
        if size >= stretch * STRETCH_BYTES:
            yield Checkpoint(file, file.stretch_mark(stretch))
            stretch += 1
        size += len(pages)
        # A run that crosses the end of a stretch is read again, so that its exact end need not be known.
        if size > stretch * STRETCH_BYTES or file.stretch_mark(stretch) not in done:
            yield Part(file, "dump", pages)


def _whole(blocks: Iterator[bytes]) -> bytes:
    data = read_at_least(MAX_FILE_BYTES + 1, blocks)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"it is over the limit of {MAX_FILE_BYTES >> 20} MB for a file that is no XML dump")
    return data


def _read_part(part: Part, all_events: bool) -> Iterable[Outcome]:
    if part.format == "dump":
        return dump.read_pages(part.data, all_events=all_events)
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
    from charset_normalizer import from_bytes

    text = str(from_bytes(data, cp_isolation=["utf_8", "cp1252"]).best() or "")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not text:
        raise InputError("it is no text in UTF-8, UTF-16 or Windows-1252")
    return read_wikitext(title, text, revision, all_events=all_events) if is_article_title(title) else None
