"""The options that say how to read a table of news."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from eventkb.ingest.news import Columns


def _column(content: str) -> Any:
    return typer.Option(metavar="NAME", help=f"The column or key with the {content}.")


def _columns(
    id_column: Annotated[str | None, _column("id")] = None,
    title_column: Annotated[str | None, _column("headline")] = None,
    text_column: Annotated[str | None, _column("text")] = None,
    date_column: Annotated[str | None, _column("date")] = None,
    url_column: Annotated[str | None, _column("URL")] = None,
    day_first: Annotated[
        bool | None, typer.Option("--day-first/--month-first", help="How to read a date such as 01/02/2024.")
    ] = None,
) -> "Columns":
    from eventkb.ingest.news import Columns

    return Columns(
        id=id_column,
        title=title_column,
        text=text_column,
        date=date_column,
        url=url_column,
        day_first=day_first,
    )


def with_column_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command these options, which reach it as its parameter `columns`."""
    options = signature(_columns).parameters

    @wraps(command)
    def run(**arguments: Any) -> None:
        columns = _columns(**{name: arguments.pop(name) for name in options})
        command(columns=columns, **arguments)

    own = (parameter for parameter in signature(command).parameters.values() if parameter.name != "columns")
    parameters = [parameter.replace(kind=Parameter.KEYWORD_ONLY) for parameter in (*own, *options.values())]
    # Typer reads both.
    run.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return run
