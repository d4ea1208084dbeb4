"""Rows to standard output, messages and progress to standard error. Users' text stays text in both."""

import csv
import json
import sys
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from enum import StrEnum
from itertools import chain, islice
from typing import Annotated, Any, NamedTuple

import typer

from eventkb.progress import Advance
from eventkb.text import printable, spreadsheet_cell


class Format(StrEnum):
    table = "table"
    json = "json"
    jsonl = "jsonl"
    csv = "csv"


FormatOption = Annotated[Format, typer.Option("--format", case_sensitive=False, help="How to print rows.")]
StatedOnlyOption = Annotated[bool, typer.Option("--stated-only", help="Leave predicted edges out.")]
MinConfidenceOption = Annotated[
    float, typer.Option(min=0, max=1, help="Leave out predictions below this confidence.")
]

_WIDEST_PADDED_COLUMN = 60


def print_rows(rows: Iterable[Mapping[str, Any]], format: Format, columns: Sequence[str] = ()) -> None:
    """Print rows that share their keys. With `columns`, a CSV has its header even if it has no rows."""
    if format is Format.json:
        print(json.dumps(list(rows), ensure_ascii=False, indent=2, default=str))
    elif format is Format.jsonl:
        sys.stdout.writelines(json.dumps(row, ensure_ascii=False, default=str) + "\n" for row in rows)
    elif format is Format.csv:
        writer = csv.writer(sys.stdout, lineterminator="\n")
        rows = iter(rows)
        first = list(islice(rows, 1))
        if header := first[0] if first else columns:
            writer.writerow(map(spreadsheet_cell, header))
        writer.writerows(map(spreadsheet_cell, row.values()) for row in chain(first, rows))
    else:
        _print_table(list(rows))


def print_tuples(
    rows: Iterable[NamedTuple], kind: type[NamedTuple], format: Format, not_in_table: Container[str] = ()
) -> None:
    """Print named tuples of one kind."""
    columns = [name for name in kind._fields if format is not Format.table or name not in not_in_table]
    print_rows(({name: getattr(row, name) for name in columns} for row in rows), format, columns)


def say(message: str) -> None:
    """Tell the user something, apart from the results."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)


@contextmanager
def progress_bar(description: str, total: int | None) -> Iterator[Advance]:
    """A bar on a terminal; one line in a log."""
    if not sys.stderr.isatty():
        say(f"{description}…")
        yield lambda amount: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(escape(printable(description)), total=total)
        yield lambda amount: bar.advance(task, amount)


def _print_table(rows: list[Mapping[str, Any]]) -> None:
    if not rows:
        say("No rows.")
        return
    lines = [[_cell(key) for key in rows[0]], *([_cell(value) for value in row.values()] for row in rows)]
    widths = [min(max(map(len, column)), _WIDEST_PADDED_COLUMN) for column in zip(*lines, strict=True)]
    lines.insert(1, ["─" * width for width in widths])
    sys.stdout.writelines("  ".join(map(str.ljust, line, widths)).rstrip() + "\n" for line in lines)


def _cell(value: Any) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "yes" if value else "no"
        case float():
            return f"{value:.1g}" if 0 < abs(value) < 0.001 else str(round(value, 3))
        case list() | tuple():
            return "; ".join(map(_cell, value))
        case dict():
            return printable(json.dumps(value, ensure_ascii=False, default=str))
    return printable(str(value))
