"""Scores every central-event method. The knowledge base serves for ranks and is not changed."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eventkb.app.central import passing_ranks
from eventkb.app.central_training import half_of, labelled_news, teacher, training_articles
from eventkb.corpus import CorpusText
from eventkb.documents import Choice, Document
from eventkb.inference.central.ablation import ablate
from eventkb.inference.central.articles import central_mentions, label_candidates
from eventkb.inference.central.halves import Half
from eventkb.inference.central.methods import Method
from eventkb.inference.central.model import Model, load_model
from eventkb.inference.central.pipeline import choose_among_given, choose_and_regroup
from eventkb.inference.central.published import apply_method
from eventkb.inference.central.regression import RankedChains, Regressions
from eventkb.inference.central.scoring import Tally, chain_tally, mention_tally, name_tally, summary
from eventkb.inference.chains import Analysis, analyse
from eventkb.inference.chains.models import load_models
from eventkb.inference.weights import Weights
from eventkb.ingest.news import corpora as readers
from eventkb.progress import log, step

if TYPE_CHECKING:
    from eventkb import KnowledgeBase

Row = dict[str, Any]

_UNSEEN_TOPICS = readers.DEV_TOPICS | readers.TEST_TOPICS  # no stage is trained on these
_PUBLISHED = [method for method in Method if method is not Method.default]
_FOLDS = 5


def evaluate_central(
    kb: "KnowledgeBase",
    corpora: Path,
    wikinews: Path,
    labels: Path,
    *,
    half: Half = "test",
    model: Path | None = None,
) -> list[Row]:
    """Precision, recall and F1 of each method: from raw Wikinews text, and on EventStoryLine.

    The development half is scored alone, since EventStoryLine's unseen topics are test data too.
    """
    weights = load_model(model or Weights.central.in_use(kb.home))
    rows = list(_wikinews(kb, half_of(labelled_news(wikinews, labels), half), weights))
    if half == "development":
        return rows
    if not (folder := corpora / "eventstoryline").is_dir():
        log.warning("EventStoryLine is left out: there is no folder %s.", folder)
        return rows
    texts = [text for text in readers.load_eventstoryline(folder, corpora / "ecbplus") if text.climax]
    unseen = [text for text in texts if text.topic in _UNSEEN_TOPICS]
    return [*rows, *_gold_chains(kb, texts, weights), *_other_newsrooms(kb, unseen, weights)]


def ablate_central(corpora: Path, wikinews: Path, labels: Path) -> list[Row]:
    """The default method's scores with parts left out, on training articles that are held out."""
    teach = teacher()
    tallies = ablate(label_candidates(training_articles(corpora, wikinews, labels)), teach)
    return [
        {"variant": variant, "measure": measure, **summary(t)} for (variant, measure), t in tallies.items()
    ]


def _wikinews(kb: "KnowledgeBase", texts: Sequence[CorpusText], model: Model) -> Iterator[Row]:
    gold = [central_mentions(text) for text in texts]

    def published(setting: str, documents: Sequence[Document]) -> Iterator[Row]:
        ranked = list(zip(documents, passing_ranks(kb, documents), strict=True))
        for method in _PUBLISHED:
            if method is not Method.walk_all:  # raw text has no annotated relations
                chosen = (apply_method(method, *pair, model.regressions) for pair in ranked)
                yield _row(setting, method, map(name_tally, chosen, gold))

    analyses = _analysed(kb, [text.raw for text in texts], "Wikinews")
    results = [choose_and_regroup(analysis, model.ranker) for analysis in analyses]
    yield _row("Wikinews", Method.default, map(name_tally, (_listed(choice) for _, choice in results), gold))
    yield from published("Wikinews", [document for document, _ in results])
    yield from published("Wikinews, coreference alone", [analysis.document for analysis in analyses])
    members = (d.chains[choice.chain].mentions if d.chains and choice else () for d, choice in results)
    yield _row("Wikinews, mentions of the chain", Method.default, map(mention_tally, members, gold))
    chosen = _default_choices(
        kb, [replace(text.raw, title="") for text in texts], "it without headlines", model
    )
    yield _row("Wikinews, no headline", Method.default, map(name_tally, chosen, gold))


def _gold_chains(kb: "KnowledgeBase", texts: Sequence[CorpusText], model: Model) -> Iterator[Row]:
    analyses = _analysed(kb, [text.document for text in texts], "EventStoryLine")
    documents = [analysis.document for analysis in analyses]
    ranks = passing_ranks(kb, documents)
    examples = [
        RankedChains(d.chains or (), r, t.climax) for d, r, t in zip(documents, ranks, texts, strict=True)
    ]
    # A topic's texts retell one story, so the folds are over topics.
    topics = sorted({text.topic or 0 for text in texts})
    folds = [topics.index(text.topic or 0) % _FOLDS for text in texts]
    fitted = {
        fold: Regressions.fit(
            [e for e, other in zip(examples, folds, strict=True) if other != fold] or examples
        )
        for fold in set(folds)
    }
    unseen = [number for number, text in enumerate(texts) if text.topic in _UNSEEN_TOPICS]
    tallies = {
        method: [
            chain_tally(apply_method(method, document, example.ranks, fitted[fold]), example.central)
            for document, example, fold in zip(documents, examples, folds, strict=True)
        ]
        for method in _PUBLISHED
    }
    for method in _PUBLISHED:
        yield _row("EventStoryLine, gold chains", method, tallies[method])
    setting = "EventStoryLine, gold chains, unseen topics"
    chosen = [_listed(choose_among_given(analyses[number], model.ranker)[1]) for number in unseen]
    yield _row(setting, Method.default, map(chain_tally, chosen, (texts[number].climax for number in unseen)))
    for method in _PUBLISHED:
        yield _row(setting, method, (tallies[method][number] for number in unseen))


def _other_newsrooms(kb: "KnowledgeBase", texts: Sequence[CorpusText], model: Model) -> Iterator[Row]:
    chosen = _default_choices(kb, [text.raw for text in texts], "it as raw text", model)
    tallies = list(map(name_tally, chosen, map(central_mentions, texts)))
    judged = [
        tally
        for text, choices, tally in zip(texts, chosen, tallies, strict=True)
        if all(text.is_annotated(choice.mention.field, choice.mention.start) for choice in choices)
    ]
    yield _row("EventStoryLine, raw, unseen topics", Method.default, tallies)
    yield _row("EventStoryLine, raw, unseen topics, picks in annotated sentences", Method.default, judged)


def _default_choices(
    kb: "KnowledgeBase", documents: Sequence[Document], name: str, model: Model
) -> list[list[Choice]]:
    return [
        _listed(choose_and_regroup(analysis, model.ranker)[1]) for analysis in _analysed(kb, documents, name)
    ]


def _analysed(kb: "KnowledgeBase", documents: Sequence[Document], name: str) -> list[Analysis]:
    analyses, models = [], load_models(Weights.chains.in_use(kb.home))
    with step(f"Analysing {name}", len(documents)) as advance:
        for analysis in analyse(documents, complete=True, models=models):
            analyses.append(analysis)
            advance(1)
    return analyses


def _listed(choice: Choice | None) -> list[Choice]:
    return [choice] if choice else []


def _row(setting: str, method: Method, tallies: Iterable[Tally]) -> Row:
    return {"setting": setting, "method": str(method), **summary(list(tallies))}
