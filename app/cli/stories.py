"""Commands that tie news to events and to stories."""

from pathlib import Path
from typing import Annotated

import typer

from eventkb.app.cli.groups import app, evaluate, train
from eventkb.app.cli.hierarchy import Title
from eventkb.app.cli.output import (
    Format,
    FormatOption,
    MinConfidenceOption,
    StatedOnlyOption,
    print_rows,
    say,
)

DevelopmentOption = Annotated[bool, typer.Option("--development", help="Score the development part instead.")]
EcbPlusArgument = Annotated[Path, typer.Argument(metavar="FOLDER", help="The ECB+ corpus, unpacked.")]


@app.command()
def stories(
    min_size: Annotated[int, typer.Option(min=2, help="Leave out stories of fewer documents.")] = 2,
    format: FormatOption = Format.table,
) -> None:
    """List the documents that report the same occurrence, each story in date order.

    Example: eventkb stories --min-size 3
    """
    from eventkb import KnowledgeBase

    with KnowledgeBase() as kb:
        found = kb.stories(min_size=min_size)
    rows = (
        {"story": story.id, "name": story.name, **d._asdict()} for story in found for d in story.documents
    )
    print_rows(rows, format)


@app.command()
def news(
    title: Title,
    stated_only: StatedOnlyOption = False,
    min_confidence: MinConfidenceOption = 0.0,
    format: FormatOption = Format.table,
) -> None:
    """List the articles that are centrally about an event or any of its sub-events, by date.

    Example: eventkb news "2005 Atlantic hurricane season"
    """
    from eventkb import KnowledgeBase

    with KnowledgeBase() as kb:
        found = kb.news_about(title, stated_only=stated_only, min_confidence=min_confidence)
    print_rows((article._asdict() for article in found), format)


@evaluate.command("linking")
def evaluate_linking(
    wikipedia: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH...]", help="Wikipedia dumps, pages or folders.")
    ] = None,
    pages: Annotated[Path | None, typer.Option(help="Event pages and decoys for articles in --news.")] = None,
    news: Annotated[Path | None, typer.Option(help="The articles that --pages names.")] = None,
    labels: Annotated[list[Path] | None, typer.Option(help="Central mentions of those articles.")] = None,
    development: DevelopmentOption = False,
    format: FormatOption = Format.table,
) -> None:
    """Score links from chains to events: on Wikipedia's own links, and on news that names no event.

    Example: eventkb evaluate linking events.xml.bz2 events-html/
    """
    from eventkb.app.story_evaluation import evaluate_unnamed_links, evaluate_wikipedia_links

    if bool(pages) != bool(news) or not (wikipedia or pages):
        raise typer.BadParameter("give Wikipedia pages, or both --pages and --news.")
    rows = evaluate_wikipedia_links(wikipedia, development=development) if wikipedia else []
    if pages and news:
        rows += evaluate_unnamed_links(pages, news, labels or (), development=development)
    print_rows(rows, format)


@evaluate.command("stories")
def evaluate_stories(
    ecbplus: EcbPlusArgument, development: DevelopmentOption = False, format: FormatOption = Format.table
) -> None:
    """Score stories by B³ on the test topics of ECB+.

    Example: eventkb evaluate stories corpora/ecbplus
    """
    from eventkb.app import story_evaluation

    print_rows(story_evaluation.evaluate_stories(ecbplus, development=development), format)


@train.command("stories")
def train_stories(
    ecbplus: EcbPlusArgument,
    news: Annotated[
        list[Path] | None, typer.Option(help="Dated news, for pairs of unrelated articles.")
    ] = None,
    output: Annotated[
        Path | None, typer.Option(help="Where to write.", show_default="this home's models")
    ] = None,
) -> None:
    """Train the model that tells whether two articles report one occurrence.

    Example: eventkb train stories corpora/ecbplus --news wikinews.jsonl
    """
    from eventkb.app import story_evaluation

    say(f"Wrote {story_evaluation.train_stories(ecbplus, news or (), output=output)}.")
