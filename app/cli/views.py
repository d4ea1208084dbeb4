"""The command that opens Neo4j Browser, and the option that writes a picture."""

from pathlib import Path
from typing import Annotated

import typer

from eventkb.app.cli.groups import app
from eventkb.app.cli.output import say

HtmlOption = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", dir_okay=False, help="Write a self-contained page to this file."),
]


@app.command()
def browse(
    title: Annotated[
        str | None, typer.Argument(help="The event to draw; else the largest hierarchy.")
    ] = None,
    no_open: Annotated[bool, typer.Option("--no-open", help="Only print the address.")] = False,
    at: Annotated[
        str | None, typer.Option(metavar="URL", help="Browser's address, if it is behind a proxy.")
    ] = None,
) -> None:
    """Open Neo4j Browser with a query that draws an event's hierarchy.

    Example: eventkb browse "World War II"
    """
    from eventkb import KnowledgeBase
    from eventkb.views.browser import browser_url, open_window, sign_in_help

    with KnowledgeBase() as kb:
        url, help = browser_url(kb, title, at=at), sign_in_help(kb)
    print(url, flush=True)
    say(
        "Opened Neo4j Browser." if not no_open and open_window(url) else "Open that address in a web browser."
    )
    say(help)
