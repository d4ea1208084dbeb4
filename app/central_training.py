"""Trains the central-event models. The knowledge base serves for ranks and is not changed."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import orjson

from eventkb.app.central import passing_ranks
from eventkb.corpus import CorpusText
from eventkb.documents import Chain, Document, Field, Mention
from eventkb.errors import InputError
from eventkb.inference.central.articles import Article, central_chains, label_candidates
from eventkb.inference.central.halves import Half, halves
from eventkb.inference.central.model import Model, load_model
from eventkb.inference.central.regression import RankedChains, Regressions
from eventkb.inference.central.training import Teacher, train_ranker
from eventkb.inference.chains.analysis import analyse_parse
from eventkb.inference.chains.examples import parse_texts
from eventkb.inference.chains.labels import with_central_chain
from eventkb.inference.chains.models import load_models
from eventkb.inference.weights import Weights
from eventkb.ingest.files import encoding_of
from eventkb.ingest.news import corpora as readers
from eventkb.ingest.news import read_documents
from eventkb.ingest.news.corpora.tdg import load_tdg

if TYPE_CHECKING:
    from eventkb import KnowledgeBase


def train_central(
    kb: "KnowledgeBase",
    corpora: Path,
    wikinews: Path,
    labels: Path,
    *,
    own: tuple[Path, Path] | None = None,
    output: Path | None = None,
    keep_reader: bool = False,
) -> Path:
    """Train the ranker and the regressions, and return their file; by default the one that later runs use.

    Of `labels` only the development half is read. `own` adds a user's articles and their labels.
    `keep_reader` copies the reader from the model in use, and so needs no PyTorch.
    """
    output = output or Weights.central.own(kb.home)
    output.parent.mkdir(parents=True, exist_ok=True)  # an unusable folder fails now, not after the training
    teach = teacher(Weights.central.in_use(kb.home) if keep_reader else None)
    articles = training_articles(corpora, wikinews, labels, own)
    models = load_models(Weights.chains.in_use(kb.home))
    documents = [analyse_parse(article.parse, models).document for article in articles]
    regressions = Regressions.fit(
        RankedChains(document.chains or (), ranks, central_chains(document, article.central))
        for document, ranks, article in zip(documents, passing_ranks(kb, documents), articles, strict=True)
    )
    Model(train_ranker(label_candidates(articles), teach), regressions).save(output)
    return output


def teacher(model: Path | None = None) -> Teacher:
    """What gives a new ranker its reader: that model, or else tuning."""
    if model:
        reader = load_model(model).ranker.reader
        return lambda lessons: reader
    try:
        from eventkb.inference.central import tuning
    except ImportError as error:
        raise InputError(
            f"Tuning the reader needs {error.name}. Install it with: pip install 'eventkb[train]'"
        ) from error
    return tuning.teacher()


def training_articles(
    corpora: Path, wikinews: Path, labels: Path, own: tuple[Path, Path] | None = None
) -> list[Article]:
    """Every parsed article that the ranker learns from."""
    given = half_of(labelled_news(wikinews, labels), "development") + (labelled_news(*own) if own else [])
    labelled, annotated = _packaged(corpora, wikinews)
    by_text = {text.raw: text for text in annotated}
    examples = parse_texts([*labelled, *given], "articles")
    return [Article(parse, text, by_text.get(text.raw)) for text, parse in examples]


def _packaged(corpora: Path, wikinews: Path) -> tuple[list[CorpusText], list[CorpusText]]:
    """The texts that the package has central chains for, and the texts whose corpus marks triggers."""
    collection = [CorpusText(document=document) for document in read_documents([wikinews])]
    texts = {
        "wikinews": collection,
        "tdg": list({text.document.id: text for text in load_tdg(corpora / "tdg_wikinews")}.values()),
        "ecbplus": readers.load_ecbplus(corpora / "ecbplus"),
        "meantime": readers.load_meantime(corpora / "meantime"),
    }
    labelled = []
    for name, corpus in texts.items():
        if not (found := with_central_chain(corpus, name)):
            raise InputError(f"The package's labels for {name} fit none of the articles given.")
        labelled += found
    return labelled, [*texts["ecbplus"], *texts["meantime"]]


def labelled_news(articles: Path, labels: Path) -> list[CorpusText]:
    """The articles that a JSON Lines file labels, each with its central chain alone."""
    documents = {document.id: document for document in read_documents([articles])}
    texts = []
    content = labels.read_bytes()
    try:
        lines = content.decode(encoding_of(content), "replace").split("\n")
    except InputError as error:
        raise InputError(f"Cannot read {labels}: {error}.") from error
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            record = orjson.loads(line)
            if (document := documents.get(str(record["id"]))) is None:
                raise ValueError(f"{articles} has no article with the id {record['id']}")
            mentions = tuple(_mention(document, m["field"], m["start"], m["end"]) for m in record["mentions"])
        except (KeyError, TypeError, ValueError) as error:
            cause = f"{error} is missing" if isinstance(error, KeyError) else error
            raise InputError(f"{labels}, line {number}, is no label: {cause}.") from error
        if mentions:
            chain = Chain(mentions=mentions, name=mentions[0].text)
            texts.append(CorpusText(document=replace(document, chains=(chain,))))
    if not texts:
        raise InputError(f"{labels} holds no labels.")
    return texts


def half_of(texts: Sequence[CorpusText], half: Half) -> list[CorpusText]:
    """The development or the test half."""
    split = halves(text.document.id for text in texts)
    return [text for text in texts if split[text.document.id] == half]


def _mention(document: Document, field: Field, start: int, end: int) -> Mention:
    if field not in ("title", "text") or not 0 <= start < end <= len(getattr(document, field)):
        raise ValueError(f"the article has no {field} from {start} to {end}")
    return Mention(field, start, end, getattr(document, field)[start:end], 0)
