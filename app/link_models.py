"""Scores the linker, and trains it on the development parts of the same data. Neither opens a database."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from eventkb.app.central_training import labelled_news
from eventkb.app.story_models import analysed
from eventkb.date_text import parse_dates
from eventkb.documents import Document
from eventkb.errors import InputError
from eventkb.event_names import kind_of_name, reads_as_event
from eventkb.events import Event
from eventkb.inference.linking import training
from eventkb.inference.linking.evaluation import Outcome, scores, unnamed_outcomes, wikipedia_outcomes
from eventkb.inference.linking.scorers import Scorers
from eventkb.inference.linking.targets import Index, index_targets
from eventkb.inference.linking.wikipedia import WikipediaLinks, event_of
from eventkb.inference.weights import Weights
from eventkb.ingest.files import encoding_of
from eventkb.ingest.news import read_documents
from eventkb.ingest.wikipedia.batches import read_files
from eventkb.ingest.wikipedia.files import find_files
from eventkb.pages import Article, Link
from eventkb.progress import step
from eventkb.stories import KnownEvent
from eventkb.titles import normalize_title

Row = dict[str, Any]


class _Pages(NamedTuple):
    """One split of a file of event pages."""

    expected: dict[str, str]  # for the id of each article, the title of its event
    events: Index  # those and their decoys
    other_split: set[str]  # ids


def evaluate_wikipedia_links(paths: Iterable[Path], *, dev: bool = False) -> list[Row]:
    """Link Wikipedia's sentences as raw text, and compare with the links that were taken out of them."""
    wikipedia, scorers = _wikipedia(paths), Scorers.load(Weights.links.in_use())
    questions = [
        (sentence, graphs)
        for sentences, graphs in (wikipedia.development() if dev else wikipedia.test())
        for sentence in sentences
        if any(link.target in wikipedia.events for link in sentence.links)
    ]
    if not questions:
        raise InputError("These pages hold no links between events.")
    documents = [
        Document(id=str(number), text=sentence.text) for number, (sentence, _) in enumerate(questions)
    ]
    outcomes: list[tuple[Link, Outcome]] = []
    headed: list[tuple[Link, Outcome]] = []
    for (document, _), (sentence, graphs) in zip(analysed(documents), questions, strict=True):
        outcomes += wikipedia_outcomes(sentence, document, graphs, scorers)
        headed += wikipedia_outcomes(sentence, replace(document, title=sentence.heading), graphs, scorers)
    events = [(link, outcome) for link, outcome in outcomes if link.target in wikipedia.events]
    subsets = {
        "every link to an event": [outcome for _, outcome in events],
        "those whose text names it": [outcome for link, outcome in events if _names_an_event(link)],
        "every link, under its article's title and dates": [
            outcome for link, outcome in headed if link.target in wikipedia.events
        ],
    }
    return [{"set": f"Wikipedia, {name}", **scores(subset)} for name, subset in subsets.items()]


def evaluate_unnamed_links(
    pages: Path, news: Path, labels: Iterable[Path] = (), *, dev: bool = False
) -> list[Row]:
    """Link the central chains of news to event pages and decoys: predicted chains, and any labelled ones."""
    (expected, index, _), scorers = _read_pages(pages, dev), Scorers.load(Weights.links.in_use())
    documents = [document for document in read_documents([news]) if document.id in expected]
    if not documents:
        raise InputError(f"{news} holds none of the articles that {pages} names.")
    texts = (text for path in labels for text in labelled_news(news, path))
    labelled = [(text.document, 0) for text in texts if text.document.id in expected]
    predicted = [(document, choice and choice.chain) for document, choice in analysed(documents)]
    return [
        {"set": f"Unnamed events, {name} chains"}
        | scores(list(unnamed_outcomes(found, expected, index, scorers)))
        for name, found in (("labelled", labelled), ("predicted", predicted))
        if found
    ]


def train_links(paths: Iterable[Path], pages: Path, news: Path, *, output: Path | None = None) -> Path:
    """Fit the scorers on the development third of Wikipedia's pages, and on all news but the test split."""
    expected, index, held_out = _read_pages(pages, dev=True)
    documents = [document for document in read_documents([news]) if document.id not in held_out]
    wikipedia = _wikipedia(paths)
    with step("Learning from links"):
        rounds = wikipedia.development()
        examples = [
            example for found in rounds for example in training.named_examples(found, wikipedia.events)
        ]
        named = training.fit(examples, training.NAMED)
    articles = ((document, choice.chain) for document, choice in analysed(documents) if choice)
    described = training.fit(list(training.described_examples(articles, expected, index)), training.DESCRIBED)
    output = output or Weights.links.own()
    Scorers(named, described).save(output)
    return output


def _wikipedia(paths: Iterable[Path]) -> WikipediaLinks:
    with step("Reading Wikipedia"):
        return WikipediaLinks(page for reading, _ in read_files(find_files(paths)) for page in reading.pages)


def _names_an_event(link: Link) -> bool:
    text = link.sentence[link.start : link.end]
    return not text.islower() and reads_as_event(normalize_title(text))


def _read_pages(path: Path, dev: bool) -> _Pages:
    expected, other_split = {}, set()
    events: dict[str, Event] = {}
    data = path.read_bytes()
    for number, line in enumerate(data.decode(encoding_of(data), "replace").split("\n"), 1):
        if not line.strip():
            continue
        try:
            record = orjson.loads(line)
            if (record["split"] != "test") != dev:
                other_split.add(str(record["id"]))
                continue
            expected[str(record["id"])] = record["event"]["title"]
            events |= {page["title"]: _event(page) for page in (record["event"], *record["decoys"])}
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise InputError(f"{path}, line {number}, is no event with decoys: {cause}.") from error
    return _Pages(expected, index_targets(map(KnownEvent, events.values())), other_split)


def _event(page: Mapping[str, str]) -> Event:
    # The pages' own words for kinds are finer than the graph's.
    kinds = (kind_of_name(page[name]) for name in ("kind", "title"))
    kind = next((kind for kind in kinds if kind != "event"), "event")
    dates = parse_dates(page["dates"])
    return event_of(
        Article(title=page["title"], kind=kind, summary=page["summary"], dates=dates, place=page["place"])
    )
