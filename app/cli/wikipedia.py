"""`eventkb ingest wikipedia`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from eventkb.app.cli.groups import ingest
from eventkb.app.cli.parallel import SchedulerOption, WorkersOption


@ingest.command("wikipedia")
def wikipedia(
    paths: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH]...", help="Files and folders.")
    ] = None,
    all_events: Annotated[
        bool,
        typer.Option("--all-events", help="Take every article as an event; in a crawl, every starting page."),
    ] = False,
    reread: Annotated[
        bool, typer.Option("--reread", help="Read files that an earlier run finished.")
    ] = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    title: Annotated[list[str] | None, typer.Option(help="Crawl from this title or URL. Repeatable.")] = None,
    category: Annotated[list[str] | None, typer.Option(help="Crawl this category. Repeatable.")] = None,
    depth: Annotated[
        int | None,
        typer.Option(
            min=0,
            help="Steps along links and subcategories.",
            show_default="1 from a title, 0 from a category",
        ),
    ] = None,
    max_pages: Annotated[int, typer.Option(min=1, help="The most pages that a crawl downloads.")] = 2000,
    refresh: Annotated[
        bool, typer.Option("--refresh", help="Download the stored events that changed.")
    ] = False,
    contact: Annotated[
        str | None,
        typer.Option(envvar="EVENTKB_CONTACT", help="Your e-mail address or web page, for Wikimedia."),
    ] = None,
    api_url: Annotated[
        str | None, typer.Option(envvar="EVENTKB_API_URL", metavar="URL", help="The api.php of a mirror.")
    ] = None,
) -> None:
    """Read events from dumps, saved pages, wikitext files and API replies, or from the live Wikipedia.

    \b
    Examples:
      eventkb ingest wikipedia enwiki-latest-pages-articles-multistream.xml.bz2
      eventkb ingest wikipedia --title "World War II" --depth 2 --contact you@example.org
    """
    crawling = bool(title or category or refresh)
    if crawling == bool(paths):
        raise typer.BadParameter("Give either files and folders, or --title, --category or --refresh.")
    if paths and depth is not None:
        raise typer.BadParameter("--depth needs --title or --category.")
    if crawling and not contact and not api_url and sys.stdin.isatty():
        question = "Your e-mail address, which Wikimedia asks of crawlers (set EVENTKB_CONTACT to keep it)"
        contact = typer.prompt(question, default="", show_default=False, err=True)

    from eventkb import KnowledgeBase
    from eventkb.app.wikipedia import IngestError, crawl_wikipedia, ingest_wikipedia

    with KnowledgeBase() as kb:
        try:
            if paths:
                counts = ingest_wikipedia(
                    kb, paths, all_events=all_events, reread=reread, workers=workers, scheduler=scheduler
                )
            else:
                counts = crawl_wikipedia(
                    kb,
                    title or (),
                    categories=category or (),
                    depth=depth,
                    max_pages=max_pages,
                    refresh=refresh,
                    all_events=all_events,
                    contact=contact,
                    api_url=api_url,
                )
        except IngestError as error:
            print(error.counts, flush=True)
            raise
    print(counts)
