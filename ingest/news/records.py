"""A JSON object or a CSV row to a document: which column is which, ids and limits."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from eventkb.documents import Document
from eventkb.errors import InputError
from eventkb.identity import Arrival
from eventkb.ingest.news.annotations import with_annotations
from eventkb.ingest.news.dates import day_comes_first, is_blank, read_date
from eventkb.progress import log

Record = tuple[str, Mapping[str, Any] | InputError]  # where in the file, and what is there

MAX_CHARACTERS = 200_000
_LONGEST_ID = 1000
_RECORDS_THAT_SETTLE_DATE_ORDER = 2000
_USUAL_NAMES = {
    "id": "id docid documentid storyid newsid uuid guid uid",
    "title": "title headline headlinemain heading headlinetext webtitle",
    "text": "text body content fulltext bodytext maintext fieldsbodytext article story",
    "date": "date published publishedat publisheddate publishdate pubdate publicationdate datepublished "
    "datepublish publishedon webpublicationdate datetime timestamp createdat created",
    "url": "url link weburl sourceurl permalink uri",
}
_NOT_IN_A_NAME = re.compile(r"[\W_]+")
_WHOLE_NUMBER = re.compile(r"\d+\.0")
_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")


@dataclass(frozen=True, slots=True, kw_only=True)
class Columns:
    """The columns or keys to read where they lack the usual names, and how to read 01/02/2024."""

    id: str | None = None
    title: str | None = None
    text: str | None = None
    date: str | None = None
    url: str | None = None
    day_first: bool | None = None


@lru_cache(maxsize=256)
def match_columns(names: tuple[str, ...], columns: Columns) -> dict[str, list[str]]:
    """For each field of a document, those of `names` that may hold it, best first."""
    by_key = {_key(name): name for name in reversed(names)}
    matches = {}
    for field, usual in _USUAL_NAMES.items():
        chosen = getattr(columns, field)
        keys = (
            [_key(chosen)]
            if chosen
            else [prefix + key for key in usual.split() for prefix in ("", "article")]
        )
        matches[field] = [chosen] if chosen in names else [by_key[key] for key in keys if key in by_key]
    return matches


def no_text_column(names: Iterable[str], columns: Columns) -> InputError:
    """The error for records whose text cannot be found."""
    wanted = f"no column {columns.text!r}" if columns.text else "no column with the text"
    return InputError(f"{wanted} among: {', '.join(islice(names, 30))[:300]}. Name it with --text-column.")


def flatten(record: Mapping[str, Any]) -> dict[str, Any]:
    """A record with the keys of its nested objects spelled `outer.inner`, three levels deep."""
    flat = dict(record)
    for _ in range(3):
        for name in [name for name, value in flat.items() if isinstance(value, dict)]:
            flat |= {f"{name}.{key}": value for key, value in flat.pop(name).items()}
    return flat


def from_records(
    records: Iterable[Record], columns: Columns, source: str | None
) -> Iterator[Arrival | InputError]:
    """A document or an error for each record."""
    records = ((place, row if isinstance(row, InputError) else flatten(row)) for place, row in records)
    ahead = list(islice(records, _RECORDS_THAT_SETTLE_DATE_ORDER))
    rows = [row for _, row in ahead if not isinstance(row, InputError)]
    if not ahead:
        raise InputError("the file holds no documents.")
    _check_columns(tuple(dict.fromkeys(name for row in rows for name in row)), columns)
    if columns.day_first is None:
        columns = replace(columns, day_first=day_comes_first(_values(row, columns)["date"] for row in rows))
    undated = 0
    for place, row in chain(ahead, records):
        try:
            if isinstance(row, InputError):
                raise row
            arrival = _arrival(row, columns, source)
            if not arrival.document.date and not is_blank(date := _values(row, columns)["date"]):
                undated, example = undated + 1, f"{str(date)[:50]!r} in {place or 'the file'}"
            yield arrival
        except InputError as error:
            yield InputError(f"{place}: {error}" if place else error)
    if undated:
        log.warning(
            f"{source or 'Standard input'}: {undated:,} document(s) have no date, "
            f"since theirs names no day, such as {example}."
        )


def named(document: Document, id: str | None, source: str | None) -> Arrival:
    """A document under its given id, else its URL, else its first words."""
    if id:
        if len(id) > _LONGEST_ID:
            raise InputError(f"the id is longer than {_LONGEST_ID:,} characters.")
        return Arrival(replace(document, id=id), source, "given")
    if document.url:
        return Arrival(replace(document, id=document.url[:_LONGEST_ID]), source, "location")
    words = _NOT_IN_A_NAME.sub(" ", (document.title or document.text)[:200].lower()).split()
    return Arrival(replace(document, id="-".join(words[:8]) or "untitled"), source, "content")


def checked(document: Document) -> Document:
    """The document, if it is within the limits and is text."""
    if not (document.text.strip() or document.title.strip()):
        raise InputError("the article has no text.")
    if len(document.title) + len(document.text) > MAX_CHARACTERS:
        raise InputError(f"too long for one article: the limit is {MAX_CHARACTERS:,} characters.")
    if any(map(_NOT_TEXT.search, (document.id, document.title, document.text, document.url or ""))):
        raise InputError("the article holds bytes that are not text. Save the file as UTF-8.")
    return document


def _key(name: str) -> str:
    return _NOT_IN_A_NAME.sub("", name.casefold())


def _check_columns(names: tuple[str, ...], columns: Columns) -> None:
    matches = match_columns(names, columns)
    if names and not matches["text"]:
        raise no_text_column(names, columns)
    for field, found in matches.items():
        if names and not found and (chosen := getattr(columns, field)):
            raise InputError(f"no column {chosen!r} among: {', '.join(names)[:300]}.")


def _values(row: Mapping[str, Any], columns: Columns) -> dict[str, Any]:
    # `value == value` is false for the NaN that pandas writes into empty cells.
    return {
        field: next(
            (value for name in names if (value := row[name]) not in (None, "") and value == value), ""
        )
        for field, names in match_columns(tuple(row), columns).items()
    }


def _arrival(row: Mapping[str, Any], columns: Columns, source: str | None) -> Arrival:
    values = _values(row, columns)
    text = values["text"]
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        values["text"] = "\n\n".join(text)
    if not isinstance(values["text"], str) or isinstance(values["title"], list):
        raise InputError("the text and the headline must be strings.")
    id, url = (None if is_blank(values[field]) else str(values[field]).strip() for field in ("id", "url"))
    if id and _WHOLE_NUMBER.fullmatch(id):  # pandas writes 7.0 in a column that has an empty cell
        id = id.partition(".")[0]
    is_annotated = row.get("chains") is not None
    title = str(values["title"]) if is_annotated else str(values["title"]).strip()  # offsets count spaces
    document = checked(Document(id=id or "", title=title, text=values["text"], url=url))
    document = replace(document, date=read_date(values["date"], day_first=columns.day_first))
    if is_annotated:
        document = with_annotations(document, row)
    return named(document, id, source)
