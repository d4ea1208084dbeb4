"""Chooses the format and the tables of an export, and never leaves half a file."""

from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, Literal, TextIO

from eventkb import KnowledgeBase
from eventkb.drafts import draft_of
from eventkb.errors import InputError
from eventkb.export.flat import write_csv, write_jsonl
from eventkb.export.graphml import write_graphml
from eventkb.export.pairs import write_pairs
from eventkb.export.rdf import write_rdf
from eventkb.export.tables import TABLES, Table
from eventkb.progress import step
from eventkb.store.hierarchy import edge_filter

ExportFormat = Literal["jsonl", "csv", "graphml", "rdf", "pairs"]

_WRITERS = {"jsonl": write_jsonl, "csv": write_csv, "graphml": write_graphml, "rdf": write_rdf}
_SUFFIXES: dict[str, ExportFormat] = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".csv": "csv",
    ".graphml": "graphml",
    ".ttl": "rdf",
    ".tsv": "pairs",
}


def export(
    kb: KnowledgeBase,
    target: Path | str | TextIO,
    *,
    format: ExportFormat | None = None,
    tables: Collection[str] = (),
    stated_only: bool = False,
    min_confidence: float = 0.0,
) -> dict[str, int]:
    """Write the graph, or some of its `tables`, and return how many rows each gave.

    The format follows the file's suffix unless it is given. CSV into a path without a suffix makes a folder
    with one file a table.
    """
    edges = edge_filter(stated_only, min_confidence)
    chosen = _chosen(tables)
    if isinstance(target, str):
        target = Path(target)
    format = format or _format_of(target)
    if format not in _SUFFIXES.values():
        raise InputError(f"No format is called “{format}”. The formats are: {', '.join(_WRITERS)}, pairs.")
    if format == "pairs" and tables:
        raise InputError("Labelled pairs have no tables to choose from.")
    counts: Counter[str] = Counter()

    def rows(table: Table) -> Iterator[dict[str, Any]]:
        for row in kb.db.stream(f"export/{table.name}", **edges):
            counts[table.name] += 1
            yield row

    kb.db.connect()
    with step("Exporting"), ExitStack() as files:
        if format == "pairs":
            counts["pairs"] = write_pairs(files.enter_context(_opened(target)), kb)
        elif format == "csv" and isinstance(target, Path) and (target.is_dir() or _is_new_folder(target)):
            for table in chosen:
                write_csv(files.enter_context(_opened(target / f"{table.name}.csv")), [table], rows)
        else:
            _WRITERS[format](files.enter_context(_opened(target)), chosen, rows)
    return dict(counts)


def _chosen(names: Collection[str]) -> list[Table]:
    wanted = {part.strip().lower().replace("-", "_") for name in names for part in name.split(",")}
    if unknown := sorted(wanted - TABLES.keys()):
        raise InputError(f"No table is called “{unknown[0]}”. The tables are: {', '.join(TABLES)}.")
    return [table for table in TABLES.values() if table.name in wanted or not wanted]


def _format_of(target: Path | TextIO) -> ExportFormat:
    if not isinstance(target, Path):
        return "jsonl"
    if target.is_dir():
        return "csv"
    if target.suffix.lower() not in _SUFFIXES:
        raise InputError(f"Give a format, or a file name that ends in one of {', '.join(_SUFFIXES)}.")
    return _SUFFIXES[target.suffix.lower()]


def _is_new_folder(path: Path) -> bool:
    return not path.suffix and not path.exists()


@contextmanager
def _opened(target: Path | TextIO) -> Iterator[TextIO]:
    """An older file stays as it was until the new one is whole."""
    if not isinstance(target, Path):
        yield target
    elif target.exists() and not target.is_file():  # a pipe or a device is written to, never replaced
        with target.open("w", encoding="utf-8", newline="") as file:
            yield file
    else:
        with draft_of(target) as draft, draft.open("w", encoding="utf-8", newline="") as file:
            yield file
