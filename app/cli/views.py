"""Commands that open Neo4j Browser, and the option that writes a picture."""

from pathlib import Path
from typing import Annotated

import typer

HtmlOption = Annotated[
    Path | None,
    typer.Option("--html", metavar="FILE", dir_okay=False, help="Write a self-contained page to this file."),
]
