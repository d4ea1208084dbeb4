"""Options of the commands that spread their work over cores or machines."""

from typing import Annotated

import typer

WorkersOption = Annotated[
    int | None, typer.Option(min=1, help="How many processes to use.", show_default="every core")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Do the work on the Dask cluster with this scheduler.")
]
