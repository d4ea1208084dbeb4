"""Commands that review and correct the hierarchy."""

from typing import Annotated

import typer

from eventkb.app.cli.groups import app
from eventkb.app.cli.hierarchy import Title
from eventkb.app.cli.output import Format, FormatOption, MinConfidenceOption, print_tuples, say

UndoOption = Annotated[bool, typer.Option("--undo", help="Take back your word on this pair.")]


@app.command()
def review(
    limit: Annotated[int, typer.Option(min=1, help="How many to list.")] = 20,
    min_confidence: MinConfidenceOption = 0.0,
    format: FormatOption = Format.table,
) -> None:
    """List the predictions most worth a look.

    Example: eventkb review --limit 5
    """
    from eventkb import KnowledgeBase
    from eventkb.store.corrections import Doubt

    with KnowledgeBase() as kb:
        print_tuples(kb.review(limit=limit, min_confidence=min_confidence), Doubt, format)


@app.command()
def confirm(child: Title, parent: Title, undo: UndoOption = False) -> None:
    """State that one event is part of another.

    Example: eventkb confirm "Dunkirk evacuation" "Battle of France"
    """
    _rule(child, parent, confirmed=True, undo=undo)


@app.command()
def reject(child: Title, parent: Title, undo: UndoOption = False) -> None:
    """State that one event is not part of another, whatever an infobox or a model says.

    Example: eventkb reject "Battle of Midway" "Battle of France"
    """
    _rule(child, parent, confirmed=False, undo=undo)


def _rule(child: str, parent: str, *, confirmed: bool, undo: bool) -> None:
    from eventkb import KnowledgeBase

    with KnowledgeBase() as kb:
        ruling = (kb.undo if undo else kb.confirm if confirmed else kb.reject)(child, parent)
    verb = "is" if ruling.confirmed else "is not"
    say(f"{'Taken back' if undo else 'Recorded'}: {ruling.child} {verb} part of {ruling.parent}.")
