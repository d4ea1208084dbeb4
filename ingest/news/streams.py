"""A file, a compressed file, a pipe or standard input as text that can be read twice."""

import bz2
import gzip
import io
import lzma
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any

from eventkb.errors import InputError
from eventkb.ingest.files import SAMPLE_BYTES, encoding_of

_COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def unpacked_name(path: Path) -> Path:
    """The name without a suffix of compression."""
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path


@contextmanager
def open_text(path: Path | None) -> Iterator[IO[str]]:
    """None is standard input. A byte that does not fit the encoding becomes a lone surrogate."""
    try:
        with _open_seekable(path) as binary:
            encoding = encoding_of(binary.read(SAMPLE_BYTES))
            binary.seek(0)
            yield io.TextIOWrapper(binary, encoding, errors="surrogateescape", newline="")
    except (OSError, EOFError, UnicodeError, lzma.LZMAError, zlib.error) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}.") from error


@contextmanager
def _open_seekable(path: Path | None) -> Iterator[Any]:
    if path and path.is_file():
        with _COMPRESSED.get(path.suffix.lower(), open)(path, "rb") as file:
            yield file
        return
    with path.open("rb") if path else nullcontext(sys.stdin.buffer) as pipe, tempfile.TemporaryFile() as copy:
        shutil.copyfileobj(pipe, copy)
        copy.seek(0)
        yield copy
