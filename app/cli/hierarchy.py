"""Commands that read the hierarchy."""

from typing import Annotated

import typer

from eventkb.app.cli.groups import app
from eventkb.app.cli.output import (
    Format,
    FormatOption,
    MinConfidenceOption,
    StatedOnlyOption,
    print_rows,
    print_tuples,
    say,
)
from eventkb.app.cli.views import HtmlOption

Title = Annotated[str, typer.Argument(help="An event's title, a redirect to it, or its Wikipedia URL.")]


@app.command()
def tree(
    title: Title,
    depth: Annotated[int | None, typer.Option(min=0, help="Levels to show; all by default.")] = None,
    stated_only: StatedOnlyOption = False,
    min_confidence: MinConfidenceOption = 0.0,
    format: FormatOption = Format.table,
    html: HtmlOption = None,
) -> None:
    """Show an event's sub-events, with predicted edges marked.

    Example: eventkb tree "World War II" --depth 2
    """
    from eventkb import KnowledgeBase
    from eventkb.views import save_page, tree_page
    from eventkb.views.outline import tree_lines

    with KnowledgeBase() as kb:
        found = kb.tree(title, depth=depth, stated_only=stated_only, min_confidence=min_confidence)
        if html:
            save_page(html, tree_page(kb, found))
            say(f"Wrote {html}.")
    if format is not Format.table:
        print_rows(found.rows(), format)
    elif not html:
        print("\n".join(tree_lines(found)))
    if found.cycle:
        say(f"These events form a cycle: {' → '.join(found.cycle)}. `eventkb reject` removes the wrong edge.")


@app.command()
def parents(
    title: Title,
    stated_only: StatedOnlyOption = False,
    min_confidence: MinConfidenceOption = 0.0,
    format: FormatOption = Format.table,
) -> None:
    """List the events that an event is directly part of.

    Example: eventkb parents "battle of dunkirk"
    """
    from eventkb import KnowledgeBase
    from eventkb.events import Parent

    with KnowledgeBase() as kb:
        found = kb.parents(title, stated_only=stated_only, min_confidence=min_confidence)
    print_tuples(found, Parent, format)


@app.command()
def why(
    child: Title,
    parent: Title,
    stated_only: StatedOnlyOption = False,
    min_confidence: MinConfidenceOption = 0.0,
    format: FormatOption = Format.table,
) -> None:
    """Say whether one event is part of another, with the evidence for each step.

    Example: eventkb why "Battle of Dunkirk" "World War II"
    """
    from eventkb import KnowledgeBase
    from eventkb.events import Step
    from eventkb.views.outline import explanation_lines

    with KnowledgeBase() as kb:
        found = kb.why(child, parent, stated_only=stated_only, min_confidence=min_confidence)
    lines = list(explanation_lines(found))
    if format is Format.table:
        print("\n".join(lines))
    else:
        verdict = {"answer": found.answer, "dates_conflict": found.dates_conflict}
        print_rows((step._asdict() | verdict for step in found.steps), format, [*Step._fields, *verdict])
        say(lines[0])


@app.command()
def stats(format: FormatOption = Format.table) -> None:
    """Count what the knowledge base holds, and report cycles.

    Example: eventkb stats --format json
    """
    from eventkb import KnowledgeBase

    with KnowledgeBase() as kb:
        counts, cycles = kb.stats(), kb.cycles()
    counts["cycles"] = len(cycles)
    by_line = [{"what": name.replace("_", " "), "count": count} for name, count in counts.items()]
    print_rows(by_line if format is Format.table else [counts], format)
    if cycles:
        say("Some events are stated to be part of themselves. List them with: eventkb query cycles")
