"""`eventkb infer subevents`, `train subevents` and `evaluate subevents`."""

from pathlib import Path
from typing import Annotated

import typer

from eventkb.app.cli.groups import evaluate, infer, train
from eventkb.app.cli.output import Format, FormatOption, print_rows, say
from eventkb.app.cli.parallel import SchedulerOption, WorkersOption
from eventkb.inference.subevents.options import Family, FeatureGroup, Protocol


@infer.command("subevents")
def infer_command(
    model: Annotated[
        Family | None,
        typer.Option(case_sensitive=False, help="A shipped model.", show_default="your own, else default"),
    ] = None,
    full: Annotated[bool, typer.Option("--full", help="Score every pair, not only what changed.")] = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Predict which events are part of which, where no infobox says so.

    \b
    Example:
      eventkb infer subevents && eventkb tree "World War II"
    """
    from eventkb import KnowledgeBase
    from eventkb.app.subevents import infer_subevents

    with KnowledgeBase() as kb:
        print(infer_subevents(kb, model=model, full=full, workers=workers, scheduler=scheduler))


@train.command("subevents")
def train_command(
    model: Annotated[
        Family, typer.Option(case_sensitive=False, help="The kind of model; seri is the paper's.")
    ] = Family.default,
    features: Annotated[
        FeatureGroup | None,
        typer.Option(
            case_sensitive=False, help="For seri: the last feature group to use.", show_default="section"
        ),
    ] = None,
    uni_directional: Annotated[
        bool, typer.Option("--uni-directional", help="For seri: learn each pair in one order only.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option(dir_okay=False, help="Write the model here, and leave the one in use alone."),
    ] = None,
    reset: Annotated[
        bool, typer.Option("--reset", help="Delete your model; go back to the shipped one.")
    ] = False,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
) -> None:
    """Learn from this graph's stated edges and your rulings. `infer` then uses your model.

    \b
    Examples:
      eventkb train subevents
      eventkb train subevents --reset
    """
    from eventkb import KnowledgeBase
    from eventkb.app.subevents import reset_subevents, train_subevents

    with KnowledgeBase() as kb:
        if reset:
            deleted = "Your model is deleted" if reset_subevents(kb) else "You have no model of your own"
            say(f"{deleted}; `eventkb infer` uses the shipped one.")
            return
        print(
            train_subevents(
                kb,
                model=model,
                features=features,
                uni_directional=uni_directional,
                output=output,
                workers=workers,
                scheduler=scheduler,
            )
        )
    if not output:
        say("`eventkb infer` uses it from now on. To go back: eventkb train subevents --reset")


@evaluate.command("subevents")
def evaluate_command(
    pairs: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Score these labels: columns a, b, label and, optionally, set."),
    ] = None,
    protocol: Annotated[
        list[Protocol] | None,
        typer.Option(
            case_sensitive=False,
            help="How to score. Repeatable.",
            show_default="paper and pairs; in-use with --pairs",
        ),
    ] = None,
    no_titles: Annotated[
        bool, typer.Option("--no-titles", help="Train without the features that read a title.")
    ] = False,
    halves: Annotated[
        bool, typer.Option("--halves", help="Also score a fixed development half and a held-out half.")
    ] = False,
    seed: Annotated[int, typer.Option(min=0, help="Chooses the folds and the resamples.")] = 0,
    workers: WorkersOption = None,
    scheduler: SchedulerOption = None,
    format: FormatOption = Format.table,
) -> None:
    """Score sub-event models on this graph's stated edges, or on your own labels.

    \b
    Examples:
      eventkb evaluate subevents
      eventkb evaluate subevents --protocol articles --protocol subjects
      eventkb evaluate subevents --pairs pairs.tsv
    """
    from eventkb import KnowledgeBase
    from eventkb.app.subevents import evaluate_subevents

    with KnowledgeBase() as kb:
        rows = evaluate_subevents(
            kb,
            pairs=pairs,
            protocols=protocol or (),
            titles=not no_titles,
            halves=halves,
            seed=seed,
            workers=workers,
            scheduler=scheduler,
        )
    print_rows(rows, format)
