"""Commands that search, query and export the knowledge base."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from eventkb.app.cli.groups import app
from eventkb.app.cli.hierarchy import Title
from eventkb.app.cli.output import (
    Format,
    FormatOption,
    MinConfidenceOption,
    StatedOnlyOption,
    print_rows,
    print_tuples,
    say,
)
from eventkb.errors import InputError

From = Annotated[str | None, typer.Option("--from", metavar="DATE", help="The first year, month or day.")]
To = Annotated[str | None, typer.Option("--to", metavar="DATE", help="The last year, month or day.")]


@app.command()
def search(
    text: Annotated[
        list[str], typer.Argument(help="Words of a title, a summary, a place or a news article.")
    ],
    limit: Annotated[int, typer.Option(min=1, max=1000, help="Most rows to print.")] = 10,
    only: Annotated[Literal["events", "news"] | None, typer.Option(help="Search only these.")] = None,
    start: From = None,
    end: To = None,
    format: FormatOption = Format.table,
) -> None:
    """Find events and news articles by their words.

    Example: eventkb search "seige of leningrad"
    """
    from eventkb import KnowledgeBase
    from eventkb.store.search import Hit

    with KnowledgeBase() as kb:
        hits = kb.search(" ".join(text), limit=limit, only=only, start=start, end=end)
    hidden = {"url", "summary", *["id"] * (not any(hit.id for hit in hits))}
    print_tuples(hits, Hit, format, hidden)


@app.command()
def timeline(
    title: Title,
    start: From = None,
    end: To = None,
    within: Annotated[bool, typer.Option("--within", help="Only events wholly inside the period.")] = False,
    stated_only: StatedOnlyOption = False,
    min_confidence: MinConfidenceOption = 0.0,
    format: FormatOption = Format.table,
) -> None:
    """List an event's sub-events, at any depth, in date order.

    Example: eventkb timeline "World War II" --from 1942 --to 1942
    """
    from eventkb import KnowledgeBase
    from eventkb.store.timelines import When

    with KnowledgeBase() as kb:
        found = kb.timeline(
            title, start, end, within=within, stated_only=stated_only, min_confidence=min_confidence
        )
    print_tuples(found, When, format, {"start", "end"})


@app.command()
def when(
    title: Title,
    stated_only: StatedOnlyOption = False,
    min_confidence: MinConfidenceOption = 0.0,
    format: FormatOption = Format.table,
) -> None:
    """Show an event's dates, inferred from what it is part of if it has none.

    Example: eventkb when "Battle of Dunkirk"
    """
    from eventkb import KnowledgeBase
    from eventkb.store.timelines import When

    with KnowledgeBase() as kb:
        found = kb.when(title, stated_only=stated_only, min_confidence=min_confidence)
    print_tuples([found], When, format, {"start", "end"})


@app.command()
def context(
    question: Annotated[list[str], typer.Argument(help="A question in plain English.")],
    budget: Annotated[int, typer.Option(help="Most tokens to print.")] = 2000,
    start: From = None,
    end: To = None,
    stated_only: StatedOnlyOption = False,
    min_confidence: MinConfidenceOption = 0.0,
    format: Annotated[
        Literal["text", "json"],
        typer.Option(case_sensitive=False, help="Text for a prompt, or one JSON object."),
    ] = "text",
) -> None:
    """Gather the facts that answer a question, for a prompt.

    Example: eventkb context "What happened in WW2 in June 1940?"
    """
    from eventkb import KnowledgeBase

    with KnowledgeBase() as kb:
        found = kb.context(
            " ".join(question),
            budget=budget,
            form=format,
            start=start,
            end=end,
            stated_only=stated_only,
            min_confidence=min_confidence,
        )
    print(found.json() if format == "json" else found.text())


@app.command()
def query(
    text: Annotated[
        str | None,
        typer.Argument(
            metavar="[CYPHER-OR-NAME]",
            help="Cypher, a query's name, or - for standard input. Leave it out to list the names.",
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
    from eventkb.qa.results import brief

    if text is None:
        print_rows((named._asdict() for named in KnowledgeBase.named_queries()), format)
        return
    if text == "-":
        text = sys.stdin.buffer.read().decode("utf-8-sig", errors="replace")
    parameters = dict(map(_parameter, param or ()))
    with KnowledgeBase() as kb:
        result = kb.query(text, parameters, write=write, limit=limit or None, timeout=timeout or None)
    if result.columns or format is not Format.table:
        print_rows(map(brief, result) if format is Format.table else result, format, result.columns)
    if result.truncated:
        say(f"Cut off after {limit:,} rows: there are more. --limit 0 prints them all.")
    if write:
        changes = ", ".join(f"{name.replace('_', ' ')}: {count:,}" for name, count in result.changes.items())
        say(changes.capitalize() or "Nothing changed.")


@app.command()
def export(
    path: Annotated[
        Path | None,
        typer.Argument(
            help="A .jsonl, .csv, .graphml, .ttl or .tsv file; a folder for CSV. Else standard output."
        ),
    ] = None,
    format: Annotated[
        Literal["jsonl", "csv", "graphml", "rdf", "pairs"] | None,
        typer.Option(case_sensitive=False, help="By default the file's suffix decides."),
    ] = None,
    table: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Only this table, such as events or sub_event_of."),
    ] = None,
    stated_only: StatedOnlyOption = False,
    min_confidence: MinConfidenceOption = 0.0,
) -> None:
    """Write the graph as JSON Lines, CSV, GraphML, RDF or labelled pairs.

    Example: eventkb export events.ttl --stated-only
    """
    from eventkb import KnowledgeBase
    from eventkb.export import export

    with KnowledgeBase() as kb:
        counts = export(
            kb,
            sys.stdout if path in (None, Path("-")) else str(path),
            format=format,
            tables=table or (),
            stated_only=stated_only,
            min_confidence=min_confidence,
        )
    say(f"Exported: {', '.join(f'{name} {count:,}' for name, count in counts.items()) or 'nothing'}.")


@app.command()
def mcp() -> None:
    """Serve the knowledge base, read-only, to an MCP client on standard input and output.

    Example: eventkb mcp
    """
    from eventkb import KnowledgeBase
    from eventkb.app.mcp_server import mcp_server

    with KnowledgeBase() as kb:
        mcp_server(kb).run()


def _parameter(typed: str) -> tuple[str, Any]:
    name, equals, value = typed.partition("=")
    if not equals or not name.strip():
        raise InputError(f"Write a parameter as NAME=VALUE, not “{typed}”.")
    name = name.strip().removeprefix("$")
    try:
        return name, json.loads(value.lower() if value.lower() in ("true", "false") else value)
    except (ValueError, RecursionError):
        return name, value
