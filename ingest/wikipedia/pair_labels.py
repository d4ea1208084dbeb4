"""Reads a table of labelled pairs of events."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import get_args

from eventkb.errors import InputError
from eventkb.ingest.files import encoding_of
from eventkb.pairs import Label, Labelled

MAX_BYTES = 50_000_000
_COLUMNS = ("a", "b", "label")
_LABELS: dict[str, Label] = {label: label for label in get_args(Label)}


def read_pair_labels(path: Path) -> dict[str, list[Labelled]]:
    """The rows under a header `a`, `b`, `label`, by their `set` if they have one. Titles are as typed."""
    sets = defaultdict(list)
    try:
        for place, row in _rows(path):
            a, b, label = (row.get(column, "") for column in _COLUMNS)
            if not a or not b or label.lower() not in _LABELS:
                raise InputError(f"{place} needs two titles and a label that is sub, sup or none.")
            sets[row.get("set") or path.stem].append(Labelled(a, b, _LABELS[label.lower()]))
    except csv.Error as error:
        raise InputError(f"{path} is not a table: {error}.") from error
    if not sets:
        raise InputError(f"{path} has no pairs under its header.")
    return dict(sets)


def _rows(path: Path) -> Iterator[tuple[str, dict[str, str]]]:
    lines = io.StringIO(_text(path), newline=None)
    for above, line in enumerate(lines, 1):
        for separator in "\t,;|":
            header = [name.lower() for name in _stripped(next(csv.reader([line], delimiter=separator), []))]
            if set(header) >= set(_COLUMNS):
                rows = (_cells(row, separator) for row in lines)
                for number, cells in enumerate(rows, above + 1):
                    if any(cells[len(header) :]):
                        raise InputError(
                            f"Line {number} of {path} has too many cells. Put its titles in quotes."
                        )
                    if any(cells) and [cell.lower() for cell in cells] != header:
                        yield f"Line {number} of {path}", dict(zip(header, cells, strict=False))
                return
    raise InputError(f"{path} needs a header with the columns a, b and label.")


def _cells(line: str, separator: str) -> list[str]:
    try:
        return _stripped(
            next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), [])
        )
    except csv.Error:  # a title that opens with a quotation mark, in a file that quotes nothing
        return _stripped(line.split(separator))


def _stripped(cells: Iterable[str]) -> list[str]:
    return [cell.strip() for cell in cells]


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > MAX_BYTES:
        raise InputError(f"{path} is larger than the limit of {MAX_BYTES // 1_000_000} MB.")
    try:
        return content.decode(encoding_of(content), "replace")
    except InputError as error:
        raise InputError(f"Cannot read {path}: {error}.") from error
