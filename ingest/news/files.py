"""Files, folders and standard input to documents. A fault costs one file or one row, not the batch."""

import bz2
import csv
import gzip
import io
import lzma
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import IO, Any

from charset_normalizer import from_bytes

from eventkb.documents import Document
from eventkb.errors import InputError
from eventkb.identity import Arrival, digest
from eventkb.ingest.news import articles, tables
from eventkb.ingest.news.corpora import read_annotated
from eventkb.ingest.news.records import MAX_CHARACTERS, Columns, checked, from_records
from eventkb.progress import log

Paths = str | Path | Iterable[str | Path]
OnError = Callable[[InputError], None]

MAX_PAGE_CHARACTERS = 20_000_000
_SAMPLE_BYTES = 1 << 20
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]  # in order of preference
_COMPRESSED: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_FORMATS = {
    **dict.fromkeys([".txt", ".text", ".md", ".markdown"], "text"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    **dict.fromkeys([".csv", ".tsv"], "csv"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    ".xml": "xml",
}
_BINARY = re.compile(r"\A%PDF-|\A\{\\rtf|\x00")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]\s*\Z')
_HTML = re.compile(r"<(?:!doctype\s+html|html|head|body|article)[\s>]", re.IGNORECASE)
_NOT_NEWS = re.compile(r"(?:readme|licen[sc]e(?:data)?|copying(?:-\w+)?|ecbplus_\w+)\.\w+", re.IGNORECASE)


def read_documents(
    paths: Paths, *, columns: Columns | None = None, on_error: OnError | None = None
) -> Iterator[Document]:
    """The documents in files and folders (`-` is standard input), different ones under different ids."""
    digests: dict[str, str] = {}
    for arrival in read_arrivals(paths, columns=columns, on_error=on_error):
        content, ids = digest(arrival.document), arrival.possible_ids()
        if content not in map(digests.get, ids):
            id = next((id for id in ids if id not in digests), ids[-1])
            digests[id] = content
            yield replace(arrival.document, id=id)


def read_arrivals(
    paths: Paths, *, columns: Columns | None = None, on_error: OnError | None = None
) -> Iterator[Arrival]:
    """The documents as read, with where each came from. Without `on_error`, the first fault is raised."""
    for path in _files(paths):
        for result in _read_file(path, columns or Columns()):
            if isinstance(result, Arrival):
                yield result
                continue
            error = InputError(f"{path or 'Standard input'}: {result}")
            if on_error is None:
                raise error
            on_error(error)


def _files(paths: Paths) -> Iterator[Path | None]:
    for given in [paths] if isinstance(paths, str | Path) else paths:
        path = Path(given).expanduser()
        if str(given) == "-":
            yield None
        elif path.is_dir() and (files := _files_in(path)):
            yield from files
        else:
            yield path


def _files_in(folder: Path) -> list[Path]:
    files = []
    for parent, folders, names in os.walk(folder):
        # A browser saves the frames of `page.html` in `page_files`.
        assets = {f"{Path(name).stem}_files" for name in names} | {"__MACOSX"}
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in assets)
        files += [Path(parent, name) for name in sorted(names) if not name.startswith(".")]
    news = [
        path
        for path in files
        if _plain(path).suffix.lower() in _FORMATS and not _NOT_NEWS.fullmatch(path.name)
    ]
    if news and (others := sorted(set(files) - set(news))):
        log.warning(f"{folder}: left out {len(others)} file(s) that are not news, such as {others[0].name}.")
    return news


def _plain(path: Path) -> Path:
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSED else path


def _read_file(path: Path | None, columns: Columns) -> Iterator[Arrival | InputError]:
    try:
        with _open(path) as stream:
            yield from _read(stream, path, columns)
    except InputError as error:
        yield error
    except IsADirectoryError:
        yield InputError(f"the folder holds no news files ({' '.join(_FORMATS)}).")
    except (OSError, EOFError, UnicodeError, csv.Error, lzma.LZMAError, zlib.error) as error:
        yield InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}.")


@contextmanager
def _open(path: Path | None) -> Iterator[IO[str]]:
    with _open_seekable(path) as binary:
        sample = binary.read(_SAMPLE_BYTES)
        binary.seek(0)
        if len(sample) == _SAMPLE_BYTES:  # the cut must not split a character
            end = next((end for end in range(len(sample), 0, -4) if sample[end - 4 : end].isascii()), None)
            sample = sample[:end]
        matches = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=10, preemptive_behaviour=False)
        match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
        if match is None or _BINARY.search(str(match)[:4096]):
            raise InputError("not a text file. Save the article as text, Markdown, HTML, JSON or CSV.")
        if not str(match).strip():
            raise InputError("the file is empty.")
        encoding = "utf_8_sig" if match.encoding == "utf_8" else match.encoding
        yield io.TextIOWrapper(binary, encoding, errors="surrogateescape", newline="")


@contextmanager
def _open_seekable(path: Path | None) -> Iterator[Any]:
    if path and (path.is_file() or not path.exists()):
        with _COMPRESSED.get(path.suffix.lower(), open)(path, "rb") as file:
            yield file
        return
    with tempfile.TemporaryFile() as copy:
        if path:
            with path.open("rb") as pipe:
                shutil.copyfileobj(pipe, copy)
        else:
            shutil.copyfileobj(sys.stdin.buffer, copy)
        copy.seek(0)
        yield copy


def _read(stream: IO[str], path: Path | None, columns: Columns) -> Iterator[Arrival | InputError]:
    name = _plain(path) if path else None
    source = _printable_path(path.resolve()) if path else None
    head = stream.read(2 * MAX_CHARACTERS)
    stream.seek(0)
    format = _format(name, head, columns)
    if format == "csv":
        yield from from_records(tables.csv_records(stream, columns), columns, source)
        return
    if format == "json" and '"cyberevent"' not in head:
        yield from from_records(tables.json_records(stream, columns), columns, source)
        return
    content = _read_all(stream, MAX_CHARACTERS if format == "text" else MAX_PAGE_CHARACTERS)
    if format == "text" or format == "html":
        read = articles.from_text if format == "text" else articles.from_html
        yield articles.arrival(read(content, columns), _printable_path(name.stem) if name else None, source)
    elif document := read_annotated(content, name.name if name else "annotated"):
        yield Arrival(checked(document), source, "given")
    elif format == "json":
        yield from from_records(tables.json_records(io.StringIO(content), columns), columns, source)
    else:
        raise InputError("XML, but not in the format of ECB+, EventStoryLine or HiEve.")


def _format(name: Path | None, head: str, columns: Columns) -> str:
    by_name = _FORMATS.get(name.suffix.lower(), "text") if name else "text"
    markup = head.lstrip().startswith("<")
    if by_name in ("text", "xml") and markup and _HTML.search(head):
        return "html"
    if by_name != "text" or (name and name.suffix.lower() in (".md", ".markdown")):
        return by_name
    if _JSON.match(head):
        return "json"
    if markup and re.search(r"</\w+>", head):
        return "xml"
    return "csv" if tables.starts_with_header(head, columns) else "text"


def _read_all(stream: IO[str], limit: int) -> str:
    content = stream.read(limit + 1)
    if len(content) > limit:
        raise InputError(f"too long for one article: the limit is {limit:,} characters.")
    return content


def _printable_path(path: Path | str) -> str:
    return os.fsencode(path).decode(errors="replace")
