"""Multistream dumps: a bzip2 stream with the header, then one for every hundred pages.

They can be cut without being decompressed, so each worker unpacks its own share.
"""

import re
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from itertools import chain, islice
from pathlib import Path

import indexed_bzip2

from eventkb.errors import InputError
from eventkb.ingest.wikipedia.streams import (
    allowed_size,
    blocks_of,
    check_expansion,
    explained,
    read_at_least,
)
from eventkb.progress import Advance

RUN_BYTES = 2**19
MAX_STREAM_BYTES = 2**28  # of XML; a hundred pages of Wikipedia's greatest size take 200 MB
_MAX_HEADER_BYTES = 2**14
_PROBED_BLOCKS = 32
_START = b"BZh91AY&SY"  # the magic numbers of a stream at the usual level, and of its first block
_HEADER = re.compile(rb"<mediawiki\b.*</siteinfo>\s*", re.DOTALL)
_WHOLE = re.compile(rb"</(?:page|siteinfo|mediawiki)>\s*\Z")
_UNUSUAL = "its bzip2 streams do not each hold a few whole pages, as Wikipedia's do. Unpack it first"


def header_of(path: Path) -> bytes | None:
    """The XML before the first page, if the file is a multistream dump."""
    with path.open("rb") as file:
        start = file.read(_MAX_HEADER_BYTES)
        end = start.find(_START, 1)
        if not start.startswith(_START) or end < 0:
            return None
        # All the pages may follow in one stream, which only the general reader unpacks on several cores.
        blocks = chain([start[end + 1 :]], islice(blocks_of(file.read), _PROBED_BLOCKS))
        if not any(_START in block for block in blocks):
            return None
    try:
        header = b"".join(unpack(start[:end]))
    except InputError:
        return None
    return header if _HEADER.fullmatch(header) and b"<page>" not in header else None


def split_streams(path: Path, advance: Advance) -> Iterator[tuple[bytes, bool]]:
    """Runs of whole streams, each with whether it is the last. That one is a single stream."""
    pending = bytearray()
    with path.open("rb") as file:
        for block in iter(partial(file.read, RUN_BYTES), b""):
            advance(len(block))
            pending += block
            if (end := pending.rfind(_START)) > 0:
                yield bytes(memoryview(pending)[:end]), False
                del pending[:end]
            elif len(pending) > MAX_STREAM_BYTES // 8:
                raise InputError(_UNUSUAL)
    yield bytes(pending), True


def unpack(run: bytes) -> Iterator[bytes]:
    """The XML of each stream, once it has passed its checksum."""
    packed = size = 0
    for stream in run.split(_START)[1:]:
        packed += len(stream)
        too_much = min(allowed_size(packed) - size, MAX_STREAM_BYTES) + 1
        xml = read_at_least(too_much, explained(_blocks(_START + stream)))
        size += len(xml)
        check_expansion(packed, size)
        if len(xml) > MAX_STREAM_BYTES or not _WHOLE.search(xml[-200:]):
            raise InputError(_UNUSUAL)
        yield xml


def _blocks(stream: bytes) -> Iterator[bytes]:
    with indexed_bzip2.IndexedBzip2FileRaw(BytesIO(stream), parallelization=1) as file:
        yield from blocks_of(file.read)
        if file.bz2reader.tell_compressed() // 8 < len(stream) - len(_START):
            raise EOFError("The reader took the next stream, whose start is damaged, for garbage.")
