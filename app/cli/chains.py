"""Commands that train and score the models behind event chains."""

from pathlib import Path
from typing import Annotated

import typer

from eventkb.app.cli.groups import evaluate, train
from eventkb.app.cli.output import Format, FormatOption, print_rows, say

CorporaArgument = Annotated[
    Path, typer.Argument(exists=True, file_okay=False, help="The folder that holds the unpacked corpora.")
]


@train.command("chains")
def train_chains(
    corpora: CorporaArgument,
    wikinews: Annotated[
        Path, typer.Argument(exists=True, dir_okay=False, help="The Wikinews collection, as JSON Lines.")
    ],
    annotated: Annotated[
        list[Path] | None,
        typer.Option(exists=True, help="Also learn from this file or folder of annotated news; repeatable."),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option(help="The folder to write.", show_default="in EVENTKB_HOME, where later runs use it"),
    ] = None,
) -> None:
    """Train triggers, coreference, realis and sub-events on the folders ecbplus and meantime, and Wikinews.

    Example: eventkb train chains corpora wikinews.jsonl --annotated corpora/hieve
    """
    from eventkb.app import chains

    folder = chains.train_chains(corpora, wikinews, annotated=annotated or (), output=output)
    say(f"Wrote the models to {folder}.")


@evaluate.command("chains")
def evaluate_chains(
    corpora: CorporaArgument,
    models: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="Score these models.", show_default="those in use"),
    ] = None,
    dev: Annotated[bool, typer.Option("--dev", help="Score only the ECB+ development topics.")] = False,
    format: FormatOption = Format.table,
) -> None:
    """Score triggers, coreference, sub-events and realis on the folders ecbplus, hieve and casie.

    Example: eventkb evaluate chains corpora
    """
    from eventkb.app import chains

    print_rows(chains.evaluate_chains(corpora, models=models, dev=dev), format)
