"""Commands that read, analyse and remove news."""

from typing import TYPE_CHECKING, Annotated

import typer

from eventkb.app.cli.columns import with_column_options
from eventkb.app.cli.groups import app, infer, ingest
from eventkb.app.cli.output import say
from eventkb.app.cli.parallel import SchedulerOption, WorkersOption
from eventkb.inference.central.methods import Method

if TYPE_CHECKING:
    from eventkb.ingest.news import Columns


@ingest.command("news")
@with_column_options
def ingest_news(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")
    ],
    replace: Annotated[
        bool, typer.Option("--replace", help="Overwrite any stored document that has the same id.")
    ] = False,
    *,
    columns: "Columns",
) -> None:
    """Read news: text, Markdown, JSON, JSON Lines, CSV, saved web pages or annotated corpora.

    Example: eventkb ingest news articles.jsonl clippings/
    """
    from eventkb import KnowledgeBase
    from eventkb.app import news

    with KnowledgeBase() as kb:
        report = news.ingest_news(kb, paths, columns=columns, replace=replace)
    say(str(report))
    if report.added or report.replaced:
        say("Next: eventkb infer")
    if report.failed:
        raise typer.Exit(1)


@infer.command("central")
def infer_central(
    method: Annotated[
        Method | None,
        typer.Option(case_sensitive=False, help="Choose again, in every document, by this method."),
    ] = None,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Find the chains and the central event of new documents, then their events and stories.

    Example: eventkb infer central --method svr
    """
    from eventkb import KnowledgeBase
    from eventkb.app.news import infer_news

    with KnowledgeBase() as kb:
        counts = infer_news(kb, method=method, workers=workers, scheduler=scheduler)
    say(str(counts))


@app.command()
def remove(ids: Annotated[list[str], typer.Argument(metavar="ID...", help="The ids of documents.")]) -> None:
    """Delete news documents with their chains and mentions.

    Example: eventkb remove harbour-sit-in
    """
    from eventkb import KnowledgeBase
    from eventkb.app.news import remove_news

    with KnowledgeBase() as kb:
        remove_news(kb, ids)
    say(f"Removed {len(set(ids)):,} document(s).")
