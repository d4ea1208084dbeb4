"""JSON Lines and CSV."""

import csv
from collections.abc import Sequence
from typing import TextIO

import orjson

from eventkb.export.tables import Rows, Table
from eventkb.text import spreadsheet_cell


def write_jsonl(file: TextIO, tables: Sequence[Table], rows: Rows) -> None:
    for table in tables:
        kind = {"type": table.type}
        file.writelines(orjson.dumps(kind | row).decode() + "\n" for row in rows(table))


def write_csv(file: TextIO, tables: Sequence[Table], rows: Rows) -> None:
    """Several tables share their columns, and `type` tells their rows apart."""
    columns = list(dict.fromkeys(column for table in tables for column in table.columns))
    writer = csv.writer(file)
    writer.writerow(["type", *columns])
    for table in tables:
        kind = table.type
        writer.writerows([kind, *map(spreadsheet_cell, map(row.get, columns))] for row in rows(table))
