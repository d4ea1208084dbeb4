"""Files that hold many articles, read as streams of records: JSON, JSON Lines and CSV."""

import csv
import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice, tee
from typing import IO, Any, NamedTuple

from eventkb.errors import InputError
from eventkb.ingest.news.records import Columns, Record, flatten, match_columns, no_text_column

MAX_JSON_CHARACTERS = 100_000_000  # of one value or line; a file of lines may be any size
_SEPARATORS = ",;\t|"
_LINES_ABOVE_HEADER = 20
_WRAPPER_DEPTH = 3
_NOT_SPACE = re.compile(r"\S")
_decoder = json.JSONDecoder(strict=False)


class _Header(NamedTuple):
    separator: str
    names: list[str]
    fields: int  # how many fields of a document they name


def json_records(stream: IO[str], columns: Columns) -> Iterator[Record]:
    """The articles in JSON Lines, or in JSON: one object, an array, or either inside a wrapper."""
    starts = [line.strip() for line in islice(filter(str.strip, _lines(stream)), 2)]
    stream.seek(0)
    if not any(line.startswith("{") and line.endswith("}") for line in starts) or starts[0][0] == "[":
        yield from _json_values(stream.read(MAX_JSON_CHARACTERS + 1), columns, None)
        return
    for number, line in enumerate(_lines(stream), 1):
        yield from _json_values(line, columns, number if len(starts) > 1 else None)


def csv_records(stream: IO[str], columns: Columns) -> Iterator[Record]:
    """The rows under the line that names the columns, whatever the separator."""
    lines = _lines(stream)
    top = list(islice(lines, _LINES_ABOVE_HEADER))
    headers = [_header(line, columns) for line in top]
    # A title line can hold a word such as "Story", but the header names more fields.
    header = max(filter(None, headers), key=lambda header: header.fields, default=None)
    if header is None:
        widest = max(top, key=lambda line: sum(map(line.count, _SEPARATORS)) * (len(line) < 300))
        raise no_text_column([widest.strip()], columns)
    names, above = header.names, headers.index(header) + 1
    for place, cells in _rows(chain(top[above:], lines), header, above):
        if isinstance(cells, InputError):
            yield place, cells
        elif any(map(str.strip, cells[len(names) :])):
            yield place, InputError(f"{len(cells)} cells under {len(names)} columns. Put the text in quotes.")
        elif any(map(str.strip, cells)) and list(map(str.strip, cells)) != names:
            row: dict[str, str] = {}
            for name, cell in zip(names, cells, strict=False):
                row[name] = row.get(name) or cell  # two columns can have one name
            yield place, row


def starts_with_header(head: str, columns: Columns) -> bool:
    """Whether text of no known format begins like a table of articles."""
    header = _header(head.lstrip().splitlines()[0], columns) if head.strip() else None
    return header is not None and (bool(columns.text) or header.fields > 1)


def _header(line: str, columns: Columns) -> _Header | None:
    headers = []
    for separator in _SEPARATORS:
        names = [name.strip() for name in next(csv.reader([line[:10_000]], delimiter=separator), [])]
        matches = match_columns(tuple(names), columns)
        if matches["text"]:
            headers.append(_Header(separator, names, sum(map(bool, matches.values()))))
    return max(headers, key=lambda header: len(header.names), default=None)


def _rows(lines: Iterator[str], header: _Header, above: int) -> Iterator[tuple[str, list[str] | InputError]]:
    """The cells of each row, with its place in a file that has so many lines `above` these."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_JSON_CHARACTERS))
    lines, copies = tee(lines)
    reader = csv.reader(lines, delimiter=header.separator, skipinitialspace=True, strict=True)
    while True:
        before = reader.line_num
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            cells = None
        line, *more = islice(copies, reader.line_num - before)
        place = f"line {above + before + 1}"
        if cells is None and not more:
            cells = _unquoted(line, header)
        if cells is None:
            lost = f", and the {len(more)} line(s) after it are left out too" if more else ""
            yield place, InputError(f"a quotation mark is unpaired{lost}.")
        else:
            yield place, cells


def _unquoted(line: str, header: _Header) -> list[str] | None:
    """The cells of a row from a file that quotes none, with one such as: "Never again," says mayor."""
    cells = line.rstrip("\r\n").split(header.separator)
    is_whole = len(cells) == len(header.names) and not any(cell.count('"') % 2 for cell in cells)
    return cells if is_whole else None


def _lines(stream: IO[str]) -> Iterator[str]:
    while line := stream.readline(MAX_JSON_CHARACTERS + 1):
        if len(line) > MAX_JSON_CHARACTERS:
            raise InputError(f"a line is longer than {MAX_JSON_CHARACTERS:,} characters.")
        yield line


def _json_values(content: str, columns: Columns, line: int | None) -> Iterator[Record]:
    if len(content) > MAX_JSON_CHARACTERS:
        raise InputError(f"JSON is limited to {MAX_JSON_CHARACTERS:,} characters. Use JSON Lines.")
    place = f"line {line}" if line else ""
    end = count = 0
    while start := _NOT_SPACE.search(content, end):
        try:
            value, end = _decoder.raw_decode(content, start.start())
        except json.JSONDecodeError as error:
            yield f"line {line or error.lineno}", InputError(f"not valid JSON ({error.msg}).")
            return
        except (RecursionError, ValueError):
            yield place, InputError("the JSON is nested too deeply, or a number in it is too long.")
            return
        for record in _articles(value, columns, _WRAPPER_DEPTH) or ([] if value == [] else [value]):
            count += 1
            is_object = isinstance(record, dict)
            yield place or f"item {count}", record if is_object else InputError("not a JSON object.")


def _articles(value: Any, columns: Columns, depth: int) -> Sequence[Any]:
    """The articles in a value such as `{"response": {"results": [...]}}` or `{"a1": {...}, "a2": {...}}`."""
    rows = _transposed(value)
    if any(_is_article(row, columns) for row in rows):
        return rows
    if _is_article(value, columns):
        return [value]
    if isinstance(value, list):
        return value if depth == _WRAPPER_DEPTH or any(_is_article(item, columns) for item in value) else []
    if not isinstance(value, dict) or not depth:
        return []
    if len(value) > 1 and all(_is_article(item, columns) for item in value.values()):
        return [_with_id(item, key, columns) for key, item in value.items()]
    return [article for item in value.values() for article in _articles(item, columns, depth - 1)]


def _transposed(value: Any) -> list[dict[str, Any]]:
    """The rows of a table that is saved column by column, as pandas saves one by default."""
    if not isinstance(value, dict) or not all(isinstance(column, dict) for column in value.values()):
        return []
    numbers = next((column.keys() for column in value.values()), ())
    if not all(map(str.isdigit, numbers)) or any(column.keys() != numbers for column in value.values()):
        return []
    return [{name: column[number] for name, column in value.items()} for number in numbers]


def _is_article(value: Any, columns: Columns) -> bool:
    if not isinstance(value, dict):
        return False
    flat = flatten(value)
    texts = (flat[name] for name in match_columns(tuple(flat), columns)["text"])
    return any(isinstance(text[0] if isinstance(text, list) and text else text, str) for text in texts)


def _with_id(article: dict[str, Any], id: str, columns: Columns) -> dict[str, Any]:
    return article if match_columns(tuple(article), columns)["id"] else {"id": id, **article}
