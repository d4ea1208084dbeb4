"""A file as blocks of UTF-8, however it is compressed or encoded."""

import bz2
import codecs
import gzip
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from io import BufferedReader
from itertools import chain
from pathlib import Path

import indexed_bzip2

from eventkb.errors import InputError
from eventkb.parallel import cores
from eventkb.progress import Advance

BLOCK_BYTES = 2**18
MAX_EXPANSION = 500  # English dumps expand about four times; histories, which repeat their text, more
_ALWAYS_ALLOWED_BYTES = 2**26
_MAX_BZIP2_THREADS = 4  # more would outrun the one thread that takes their output
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding=["']([\w-]+)""")
_ARCHIVES = (b"7z\xbc\xaf", b"PK\x03\x04", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd", b"Rar!\x1a")


@contextmanager
def open_blocks(path: Path, advance: Advance = lambda amount: None) -> Iterator[Iterator[bytes]]:
    """The content of a plain, bzip2 or gzip file. A damaged one gives what is intact, then InputError.

    `advance` is told how many bytes of the file have been read since it was last called.
    """
    with path.open("rb") as file, ExitStack() as stack:
        magic = file.peek(8)
        if magic.startswith(_ARCHIVES):
            raise InputError("it is an archive of a kind that eventkb does not open. Unpack it first")
        tell = file.tell
        # `read1`, since a `read` that meets damage loses the intact bytes before it.
        if magic.startswith(b"\x1f\x8b"):
            blocks = explained(blocks_of(gzip.GzipFile(fileobj=file).read1))
        elif magic.startswith(b"BZh") and not file.seekable():
            blocks = explained(blocks_of(bz2.BZ2File(file).read1))
        elif magic.startswith(b"BZh"):
            # The parallel reader, even on one core: only that checks a block before handing it out.
            threads = min(max(cores(), 2), _MAX_BZIP2_THREADS)
            packed = stack.enter_context(indexed_bzip2.IndexedBzip2FileRaw(file, parallelization=threads))
            blocks = explained(_bzip2_blocks(packed))
            tell = lambda: packed.bz2reader.tell_compressed() // 8  # noqa: E731
        else:
            blocks = blocks_of(file.read)
        yield _as_utf8(_metered(blocks, tell, advance) if file.seekable() else blocks)


def read_at_least(size: int, blocks: Iterator[bytes]) -> bytes:
    """The next blocks, until they hold `size` bytes or end."""
    taken = []
    for block in blocks:
        taken.append(block)
        size -= len(block)
        if size <= 0:
            break
    return b"".join(taken)


def allowed_size(packed: int) -> int:
    """What so many compressed bytes may expand to."""
    return max(_ALWAYS_ALLOWED_BYTES, MAX_EXPANSION * packed)


def check_expansion(packed: int, size: int) -> None:
    if size > allowed_size(packed):
        raise InputError(f"it expands to over {MAX_EXPANSION} times its size, which no dump does")


def blocks_of(read: Callable[[int], bytes]) -> Iterator[bytes]:
    return iter(partial(read, BLOCK_BYTES), b"")


def explained(blocks: Iterator[bytes]) -> Iterator[bytes]:
    """The blocks of a decompressor, whose failures become InputError."""
    try:
        yield from blocks
    except (EOFError, RuntimeError, ValueError, OSError, zlib.error) as error:
        raise InputError("it is cut short or damaged. Download it again") from error


def _bzip2_blocks(file: BufferedReader) -> Iterator[bytes]:
    position = 0
    try:
        for block in blocks_of(file.read):
            position += len(block)
            yield block
    except (RuntimeError, ValueError) as error:
        # The failed read took with it the intact bytes that came before the damage.
        if intact := file.tell() - position:
            file.seek(position)
            yield file.read(intact)
        raise EOFError(str(error)) from error


def _metered(blocks: Iterator[bytes], tell: Callable[[], int], advance: Advance) -> Iterator[bytes]:
    position = size = 0
    for block in blocks:
        previous, position = position, tell()
        advance(position - previous)
        size += len(block)
        check_expansion(position, size)
        yield block


def _as_utf8(blocks: Iterator[bytes]) -> Iterator[bytes]:
    first = next(blocks, b"")
    declared = _DECLARED_ENCODING.match(first)
    encoding = declared[1].decode() if declared else json.detect_encoding(first)
    blocks = chain([first], blocks)
    try:
        if encoding.lower() not in ("utf-8", "utf8"):
            first.decode(encoding, "replace")  # refuses codecs, such as zlib, that do not give text
            blocks = (text.encode() for text in codecs.iterdecode(blocks, encoding, "replace"))
        yield from blocks
    except (LookupError, UnicodeError) as error:
        raise InputError(f"it cannot be read in its encoding, {encoding}") from error
