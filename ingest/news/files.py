"""Files, folders and standard input to documents. A fault costs one file or one row, not the batch."""

import io
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO

from eventkb.documents import Document
from eventkb.errors import InputError
from eventkb.identity import Arrival, digest
from eventkb.ingest.files import files_under, user_path
from eventkb.ingest.news import articles, tables
from eventkb.ingest.news.corpora import read_annotated
from eventkb.ingest.news.records import MAX_CHARACTERS, Columns, checked, from_records
from eventkb.ingest.news.streams import open_text, unpacked_name
from eventkb.progress import log
from eventkb.text import encodable

Paths = str | Path | Iterable[str | Path]
OnError = Callable[[InputError], None]

MAX_PAGE_CHARACTERS = 20_000_000
_FORMATS = {
    **dict.fromkeys([".txt", ".text", ".md", ".markdown"], "text"),
    **dict.fromkeys([".json", ".jsonl", ".ndjson"], "json"),
    **dict.fromkeys([".csv", ".tsv"], "csv"),
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    **dict.fromkeys([".mhtml", ".mht"], "mhtml"),
    ".xml": "xml",
}
_ARTICLE_READERS = {"text": articles.from_text, "html": articles.from_html, "mhtml": articles.from_mhtml}
_WORKBOOKS = (".xlsx", ".xls", ".ods", ".numbers")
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
    for given in [paths] if isinstance(paths, str | Path) else paths:
        path = None if str(given) == "-" else user_path(given)
        for result in _read_path(path, columns or Columns()):
            if isinstance(result, Arrival):
                yield result
            elif on_error:
                on_error(result)
            else:
                raise result


def _read_path(path: Path | None, columns: Columns) -> Iterator[Arrival | InputError]:
    """A file, a folder or, for None, standard input. Each error starts with the name of its file."""
    name = path or "Standard input"
    try:
        if path and path.is_dir():
            for file in _news_under(path):
                yield from _read_path(file, columns)
            return
        if path and path.suffix.lower() in _WORKBOOKS:
            raise InputError("a workbook is not read. Save its sheet as CSV.")
        with open_text(path) as stream:
            for result in _read(stream, path, columns):
                yield result if isinstance(result, Arrival) else InputError(f"{name}: {result}")
    except InputError as error:
        yield InputError(f"{name}: {str(error).removesuffix('.')}.")


def _news_under(folder: Path) -> list[Path]:
    files = list(files_under(folder))
    news = [
        path
        for path in files
        if unpacked_name(path).suffix.lower() in _FORMATS and not _NOT_NEWS.fullmatch(path.name)
    ]
    if not news:
        raise InputError(f"the folder holds no news files ({' '.join(_FORMATS)}).")
    if others := sorted(set(files) - set(news)):
        log.warning(f"{folder}: left out {len(others)} file(s) that are not news, such as {others[0].name}.")
    return news


def _read(stream: IO[str], path: Path | None, columns: Columns) -> Iterator[Arrival | InputError]:
    name = unpacked_name(path) if path else None
    source = encodable(str(path.resolve())) if path else None
    head = stream.read(2 * MAX_CHARACTERS)
    stream.seek(0)
    if not head.strip():
        raise InputError("the file is empty.")
    if head.startswith("{\\rtf"):
        raise InputError("it is Rich Text, not a text file. Save it as plain text.")
    format = _format(name, head, columns)
    if format == "csv":
        yield from from_records(tables.csv_records(stream, columns), columns, source)
        return
    if format == "json" and '"cyberevent"' not in head:
        yield from from_records(tables.json_records(stream, columns), columns, source)
        return
    content = _read_all(stream, MAX_CHARACTERS if format == "text" else MAX_PAGE_CHARACTERS)
    if read := _ARTICLE_READERS.get(format):
        yield articles.arrival(read(content, columns), encodable(name.stem) if name else None, source)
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
