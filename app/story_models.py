"""Scores stories, and trains the story model. Neither opens a database."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from eventkb.corpus import CorpusText
from eventkb.documents import Document
from eventkb.errors import InputError
from eventkb.inference.central.pipeline import Analysed, analyse_news
from eventkb.inference.linking.grouping import cluster
from eventkb.inference.linking.likeness import Likeness
from eventkb.inference.linking.passages import Passages
from eventkb.inference.linking.signatures import sign
from eventkb.inference.linking.story_training import b_cubed, fit, tfidf_clusters
from eventkb.inference.weights import Weights
from eventkb.ingest.news import read_documents
from eventkb.ingest.news.corpora import TEST_TOPICS, load_ecbplus
from eventkb.progress import step
from eventkb.stories import Member

Row = dict[str, Any]


def evaluate_stories(ecbplus: Path, *, dev: bool = False) -> list[Row]:
    """B³ over the documents of the ECB+ test topics, or of all others, beside plain TF-IDF clustering."""
    texts = _ecbplus(ecbplus, dev)
    documents = [text.raw for text in texts]
    clusters = cluster(list(_members(documents)), Likeness.load(Weights.stories.in_use()))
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
    texts = _ecbplus(ecbplus, dev=True)
    others = [document for document in read_documents(news) if document.date]
    members = list(_members([*(text.raw for text in texts), *others]))
    output = output or Weights.stories.own()
    fit(members, [*(text.story for text in texts), *[None] * len(others)]).save(output)
    return output


def _ecbplus(folder: Path, dev: bool) -> list[CorpusText]:
    texts = [text for text in load_ecbplus(folder) if (text.topic in TEST_TOPICS) != dev]
    if len({text.story for text in texts}) < 2:
        raise InputError(f"{folder} holds fewer than two stories of the ECB+ topics that are needed.")
    return texts


def analysed(documents: Sequence[Document]) -> Iterator[Analysed]:
    """`analyse_news` with a progress bar."""
    with step("Finding events", len(documents)) as advance:
        for result in analyse_news(documents):
            advance(1)
            yield result


def _members(documents: Sequence[Document]) -> Iterator[Member]:
    for document, choice in analysed(documents):
        signature, _ = sign(Passages(document), [choice.chain] if choice else [])
        yield Member(document.id, document.title, document.day, None, signature, None)
