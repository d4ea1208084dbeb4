"""Scores linking and stories, and trains the story model. None of this opens a database."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from eventkb.corpus import CorpusText
from eventkb.date_text import parse_dates
from eventkb.documents import Chain, Document, Mention
from eventkb.errors import InputError
from eventkb.event_names import kind_of_name
from eventkb.events import Event
from eventkb.inference.central.pipeline import Analysed, analyse_news
from eventkb.inference.linking.evaluation import WikipediaLinks, event_of, scores, unnamed_outcomes
from eventkb.inference.linking.grouping import cluster
from eventkb.inference.linking.likeness import Likeness
from eventkb.inference.linking.signatures import sign
from eventkb.inference.linking.story_training import b_cubed, fit, tfidf_clusters
from eventkb.inference.linking.version import model_file, own_file
from eventkb.ingest.news import read_documents
from eventkb.ingest.news.corpora import TEST_TOPICS, load_ecbplus
from eventkb.ingest.wikipedia.batches import read_files
from eventkb.ingest.wikipedia.files import find_files
from eventkb.pages import Article
from eventkb.progress import step
from eventkb.stories import Member

Row = dict[str, Any]


def evaluate_wikipedia_links(paths: Iterable[Path], *, development: bool = False) -> list[Row]:
    """Link Wikipedia's sentences as raw text, and compare with the links that were taken out of them."""
    with step("Reading Wikipedia"):
        readings = read_files(find_files(paths))
        links = WikipediaLinks((page for reading, _ in readings for page in reading.pages), development)
    sentences = links.documents()
    if not sentences:
        raise InputError("These pages hold no links between events.")
    outcomes = list(links.outcomes(document for document, _ in _analysed(sentences)))
    subsets = {
        "every link": outcomes,
        "links that hold an event mention": [outcome for outcome in outcomes if outcome.has_mention],
        "links that name an event": [outcome for outcome in outcomes if outcome.is_name],
    }
    return [{"set": f"Wikipedia, {name}", **scores(subset)} for name, subset in subsets.items()]


def evaluate_unnamed_links(
    pages: Path, news: Path, labels: Iterable[Path] = (), *, development: bool = False
) -> list[Row]:
    """Link the central chains of news to event pages and decoys: predicted chains, and any labelled ones."""
    try:
        records = _json_lines(pages)
        events = [_event(page) for record in records for page in (record["event"], *record["decoys"])]
        expected = {r["id"]: r["event"]["title"] for r in records if (r["split"] != "test") == development}
        documents = [document for document in read_documents([news]) if document.id in expected]
        marks = {record["id"]: record["mentions"] for path in labels for record in _json_lines(path)}
        labelled = [(_with_chain(d, marks[d.id]), 0) for d in documents if d.id in marks]
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"The event pages or the labels are not in the documented form: {error!r}"
        ) from error
    if not documents:
        raise InputError(f"{news} holds none of the articles that {pages} names.")
    predicted = [(document, choice and choice.chain) for document, choice in _analysed(documents)]
    return [
        {"set": f"Unnamed events, {name} chains", **scores(unnamed_outcomes(articles, expected, events))}
        for name, articles in (("labelled", labelled), ("predicted", predicted))
        if articles
    ]


def evaluate_stories(ecbplus: Path, *, development: bool = False) -> list[Row]:
    """B³ over the documents of the ECB+ test topics, or of all others, beside plain TF-IDF clustering."""
    texts = _ecbplus(ecbplus, development)
    documents = [text.raw for text in texts]
    clusters = cluster(list(_members(documents)), Likeness.load(model_file()))
    story_of = {id: number for number, found in enumerate(clusters) for id in found.documents}
    clusterings = {"TF-IDF": tfidf_clusters(documents), "eventkb": [story_of[d.id] for d in documents]}
    gold = [text.story for text in texts]
    return [
        {"method": name, "documents": len(gold), "stories": len(set(gold)), "found": len(set(found))}
        | b_cubed(gold, found)
        for name, found in clusterings.items()
    ]


def train_stories(ecbplus: Path, news: Iterable[Path] = (), *, output: Path | None = None) -> Path:
    """Fit the story model on ECB+ less its test topics. Dated `news` adds pairs of unrelated articles."""
    texts = _ecbplus(ecbplus, development=True)
    others = [document for document in read_documents(news) if document.date]
    members = list(_members([*(text.raw for text in texts), *others]))
    output = output or own_file()
    fit(members, [*(text.story for text in texts), *[None] * len(others)]).save(output)
    return output


def _ecbplus(folder: Path, development: bool) -> list[CorpusText]:
    texts = [text for text in load_ecbplus(folder) if (text.topic in TEST_TOPICS) != development]
    if len({text.story for text in texts}) < 2:
        raise InputError(f"{folder} holds fewer than two stories of the ECB+ topics that are needed.")
    return texts


def _analysed(documents: Sequence[Document]) -> Iterator[Analysed]:
    with step("Finding events", len(documents)) as advance:
        for analysed in analyse_news(documents):
            advance(1)
            yield analysed


def _members(documents: Sequence[Document]) -> Iterator[Member]:
    for document, choice in _analysed(documents):
        signature, _ = sign(document, [choice.chain] if choice else [])
        yield Member(document.id, document.title, document.day, None, signature, None)


def _json_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]


def _event(page: Mapping[str, str]) -> Event:
    # The pages' own words for kinds are finer than the graph's.
    kind = next(
        (kind for name in ("kind", "title") if (kind := kind_of_name(page[name])) != "event"), "event"
    )
    dates = parse_dates(page["dates"])
    return event_of(
        Article(title=page["title"], kind=kind, summary=page["summary"], dates=dates, place=page["place"])
    )


def _with_chain(document: Document, marks: Iterable[Mapping[str, Any]]) -> Document:
    places = ((mark["field"], mark["start"], mark["end"]) for mark in marks)
    mentions = [
        Mention(field, start, end, getattr(document, field)[start:end], 0) for field, start, end in places
    ]
    mentions.sort(key=Mention.place)
    return replace(document, chains=(Chain(mentions=tuple(mentions), name=mentions[0].text),))
