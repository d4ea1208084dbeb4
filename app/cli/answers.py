"""Commands that search, query and export the knowledge base."""

import json
import sys
from typing import Annotated, Any

import typer

from eventkb.app.cli.groups import app
from eventkb.app.cli.output import Format, FormatOption, print_rows, say
from eventkb.errors import InputError


@app.command()
def query(
    text: Annotated[
        str | None,
        typer.Argument(
            metavar="[CYPHER-OR-NAME]",
            help="Cypher, a query's name, or - for standard input. None lists the names.",
        ),
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="A parameter: JSON, or else text.")
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Allow the query to change anything.")] = False,
    limit: Annotated[int, typer.Option(min=0, help="Most rows to print; 0 for all.")] = 100_000,
    timeout: Annotated[float, typer.Option(min=0, help="Most seconds to run; 0 for no limit.")] = 30,
    format: FormatOption = Format.table,
) -> None:
    """Run Cypher or a named query, read-only unless --write is given.

    Example: eventkb query descendants --param title="world war ii"
    """
    from eventkb import KnowledgeBase
    from eventkb.qa.values import brief

    if text is None:
        print_rows((named._asdict() for named in KnowledgeBase.named_queries()), format)
        return
    if text == "-":
        text = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")
    parameters = dict(map(_parameter, param or ()))
    with KnowledgeBase() as kb:
        result = kb.query(text, parameters, write=write, limit=limit or None, timeout=timeout or None)
    if result.columns or format is not Format.table:
        print_rows(map(brief, result) if format is Format.table else result, format)
    if result.truncated:
        say(f"Cut off after {limit:,} rows: there are more. --limit 0 prints them all.")
    if write:
        changes = ", ".join(f"{name.replace('_', ' ')}: {count:,}" for name, count in result.changes.items())
        say(changes.capitalize() or "Nothing changed.")


def _parameter(typed: str) -> tuple[str, Any]:
    name, equals, value = typed.partition("=")
    if not equals or not name.strip():
        raise InputError(f"Write a parameter as NAME=VALUE, not “{typed}”.")
    name = name.strip().removeprefix("$")
    try:
        return name, json.loads(value.lower() if value.lower() in ("true", "false") else value)
    except (ValueError, RecursionError):
        return name, value
