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
    print_tuples,
    say,
)

DevOption = Annotated[bool, typer.Option("--dev", help="Score the development part instead.")]
OutputOption = Annotated[Path | None, typer.Option(help="Where to write.", show_default="this home's models")]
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
    from eventkb.stories import Coverage

    with KnowledgeBase() as kb:
        found = kb.news_about(title, stated_only=stated_only, min_confidence=min_confidence)
    print_tuples(found, Coverage, format)


@evaluate.command("linking")
def evaluate_linking(
    wikipedia: Annotated[
        list[Path] | None, typer.Argument(metavar="[PATH...]", help="Wikipedia dumps, pages or folders.")
    ] = None,
    pages: Annotated[Path | None, typer.Option(help="Event pages and decoys for articles in --news.")] = None,
    news: Annotated[Path | None, typer.Option(help="The articles that --pages names.")] = None,
    labels: Annotated[list[Path] | None, typer.Option(help="Central mentions of those articles.")] = None,
    dev: DevOption = False,
    format: FormatOption = Format.table,
) -> None:
    """Score links from chains to events: on Wikipedia's own links, and on news that names no event.

    Example: eventkb evaluate linking events.xml.bz2 events-html/
    """
    from eventkb.app.link_models import evaluate_unnamed_links, evaluate_wikipedia_links

    if bool(pages) != bool(news) or not (wikipedia or pages):
        raise typer.BadParameter("give Wikipedia pages, or both --pages and --news.")
    rows = evaluate_wikipedia_links(wikipedia, dev=dev) if wikipedia else []
    if pages and news:
        rows += evaluate_unnamed_links(pages, news, labels or (), dev=dev)
    print_rows(rows, format)


@evaluate.command("stories")
def evaluate_stories(
    ecbplus: EcbPlusArgument, dev: DevOption = False, format: FormatOption = Format.table
) -> None:
    """Score stories by B³ on the test topics of ECB+.

    Example: eventkb evaluate stories corpora/ecbplus
    """
    from eventkb.app import story_models

    print_rows(story_models.evaluate_stories(ecbplus, dev=dev), format)


@train.command("linking")
def train_linking(
    wikipedia: Annotated[
        list[Path], typer.Argument(metavar="PATH...", help="Wikipedia dumps, pages or folders.")
    ],
    pages: Annotated[Path, typer.Option(help="Event pages and decoys for articles in --news.")],
    news: Annotated[Path, typer.Option(help="Articles. Those that --pages does not name have no page.")],
    output: OutputOption = None,
) -> None:
    """Train the models that link names and central chains to events.

    Example: eventkb train linking events.xml.bz2 --pages unnamed-events.jsonl --news wikinews.jsonl
    """
    from eventkb.app.link_models import train_links

    say(f"Wrote {train_links(wikipedia, pages, news, output=output)}.")


@train.command("stories")
def train_stories(
    ecbplus: EcbPlusArgument,
    news: Annotated[
        list[Path] | None, typer.Option(help="Dated news, for pairs of unrelated articles.")
    ] = None,
    output: OutputOption = None,
) -> None:
    """Train the model that tells whether two articles report one occurrence.

    Example: eventkb train stories corpora/ecbplus --news wikinews.jsonl
    """
    from eventkb.app import story_models

    say(f"Wrote {story_models.train_stories(ecbplus, news or (), output=output)}.")
