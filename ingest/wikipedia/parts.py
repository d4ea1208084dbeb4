"""Cuts a file into parts that can be read on their own, with checkpoints between them.

A part holds its bytes, so a worker on another machine needs no access to the files.
"""

from collections.abc import Container, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from eventkb.errors import InputError
from eventkb.ingest.wikipedia import dump, multistream
from eventkb.ingest.wikipedia.files import HEAD_BYTES, STRETCH_BYTES, File, Format, format_of
from eventkb.ingest.wikipedia.streams import open_blocks, read_at_least
from eventkb.progress import Advance, log

MAX_FILE_BYTES = 2**26  # for the formats that are read whole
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
    notice: str | None = None  # why a file without an error was passed over
    foreign_pages: int = 0  # from another wiki

    @property
    def is_stray(self) -> bool:
        """Whether this is some other file that happened to lie in a folder."""
        return self.unusable and not self.file.named


def parts_of(file: File, done: Container[str | None], advance: Advance) -> Iterator[Part | Checkpoint]:
    """A file less the stretches whose marks are `done`. The last item is a checkpoint, whatever fails."""
    try:
        header = multistream.header_of(file.path) if file.fingerprint else None
        if header and not dump.other_wiki(header):
            yield from _in_stretches(file, _packed_parts(file, header, advance), done)
            yield Checkpoint(file, file.fingerprint)
        else:
            with open_blocks(file.path, advance) as blocks:
                yield from _unpacked_parts(file, blocks, done)
    except InputError as error:
        yield Checkpoint(file, error=str(error))
    except OSError as error:
        yield Checkpoint(file, error=error.strerror or str(error))


def _packed_parts(file: File, header: bytes, advance: Advance) -> Iterator[Part]:
    for run, is_last in multistream.split_streams(file.path, advance):
        if is_last:  # unpacked here, to see that the dump is complete
            yield from (Part(file, "dump", xml) for xml in dump.split_dump(header, multistream.unpack(run)))
        else:
            yield Part(file, "streams", run)


def _unpacked_parts(
    file: File, blocks: Iterator[bytes], done: Container[str | None]
) -> Iterator[Part | Checkpoint]:
    end = Checkpoint(file, file.fingerprint)
    head = next(blocks, b"")
    format = format_of(file.path, head[:HEAD_BYTES])
    if format is None:
        end = Checkpoint(file, error=_NOT_MEDIAWIKI if head.strip() else "it is empty", unusable=True)
    elif format == "index":
        end = end._replace(notice="it is the index of a multistream dump, which is not needed")
    elif format != "dump":
        yield Part(file, format, _whole(chain([head], blocks)))
    elif site := dump.other_wiki(head):
        pages = sum(xml.count(b"<page>") for xml in dump.split_dump(head, blocks))
        end = end._replace(notice=f"it is from {site}, not the English Wikipedia", foreign_pages=pages)
    else:
        yield from _in_stretches(
            file, (Part(file, "dump", xml) for xml in dump.split_dump(head, blocks)), done
        )
    yield end


def _in_stretches(
    file: File, parts: Iterable[Part], done: Container[str | None]
) -> Iterator[Part | Checkpoint]:
    if file.stretch_mark(1) in done:
        log.info("Going on with %s from where an earlier run stopped.", file.path)
    stretch, size = 1, 0
    for part in parts:
        if size >= stretch * STRETCH_BYTES:
            yield Checkpoint(file, file.stretch_mark(stretch))
            stretch += 1
        size += len(part.data)
        # A part that crosses the end of a stretch is read again, so that its exact end need not be known.
        if size > stretch * STRETCH_BYTES or file.stretch_mark(stretch) not in done:
            yield part


def _whole(blocks: Iterator[bytes]) -> bytes:
    data = read_at_least(MAX_FILE_BYTES + 1, blocks)
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"it is over the limit of {MAX_FILE_BYTES >> 20} MB for a file that is no XML dump")
    return data
