"""Commands that run the local server."""

from pathlib import Path
from typing import Annotated

import typer

from eventkb.app.cli.groups import db
from eventkb.app.cli.output import Format, FormatOption, print_rows, say

YesOption = Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")]


@db.command()
def start() -> None:
    """Start the local server. Other commands do so when they need it.

    Example: eventkb db start
    """
    from eventkb.app.servers import start_server

    status = start_server()
    say(f"Neo4j is running at {status.uri}, Browser at {status.browser}.")
    say(f"The user is neo4j; the password is in {status.password_file}. Stop it with: eventkb db stop")


@db.command()
def stop() -> None:
    """Stop the local server and the demo's.

    Example: eventkb db stop
    """
    from eventkb.app.servers import stop_servers

    say(
        "\n".join(f"Stopped the server in {home}." for home in stop_servers())
        or "No local server is running."
    )


@db.command()
def status(format: FormatOption = Format.table) -> None:
    """Show whether the servers run, and where. Starts nothing.

    Example: eventkb db status --format json
    """
    from eventkb.app.servers import server_statuses

    print_rows((status._asdict() for status in server_statuses()), format)


@db.command()
def reset(yes: YesOption = False) -> None:
    """Delete everything that eventkb has stored, your corrections included. Other nodes stay.

    Example: eventkb db reset --yes
    """
    from eventkb import KnowledgeBase

    if not yes:
        typer.confirm("Delete every event, document and correction?", abort=True, err=True)
    with KnowledgeBase() as kb:
        kb.reset()
    say("The knowledge base is empty.")


@db.command()
def backup(file: Annotated[Path, typer.Argument(help="A new file to write.")]) -> None:
    """Save the local database and your trained models to a file. The server pauses meanwhile.

    Example: eventkb db backup events.zip
    """
    from eventkb.app.servers import local_server
    from eventkb.server.backup import back_up

    back_up(local_server(), file)
    say(f"Saved {file}.")


@db.command()
def restore(
    file: Annotated[Path, typer.Argument(help="A file from `db backup`.")], yes: YesOption = False
) -> None:
    """Replace the local database and your trained models with a backup.

    Example: eventkb db restore events.zip --yes
    """
    from eventkb.app.servers import restore_backup

    restore_backup(
        file, may_replace=lambda: yes or typer.confirm("Replace what the database holds?", err=True)
    )
    say(f"Restored {file}.")
