"""Predicts, learns and scores which events are part of which."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from eventkb import KnowledgeBase
from eventkb.drafts import draft_of
from eventkb.errors import InputError, NotFoundError
from eventkb.inference.subevents.files import model_name, shipped_file
from eventkb.inference.subevents.options import FEATURE_GROUPS, Family, FeatureGroup, Protocol
from eventkb.inference.weights import Weights
from eventkb.pairs import Labelled
from eventkb.progress import log, step
from eventkb.store.guesses import state_of


class InferCounts(NamedTuple):
    """The articles and pairs that one run had to look at, and the predicted edges that there now are."""

    articles: int
    pairs: int
    edges: int
    model: str

    def __str__(self) -> str:
        return (
            f"Predicted sub-event edges: {self.edges:,}. New or changed articles: {self.articles:,}. "
            f"Pairs scored: {self.pairs:,}. Model: {self.model}."
        )


class TrainCounts(NamedTuple):
    """What a model learnt from, and where it was written."""

    pairs: int
    related: int
    rulings: int
    file: Path

    def __str__(self) -> str:
        return (
            f"Pairs learnt from: {self.pairs:,} (related {self.related:,}, "
            f"ruled on by you {self.rulings:,}). Model: {self.file}"
        )


def infer_subevents(
    kb: KnowledgeBase,
    *,
    model: Family | str | None = None,
    full: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
) -> InferCounts:
    """Bring the `PREDICTED_SUB_EVENT_OF` edges up to date, atomically.

    `model` names a shipped model to use instead of the user's own or the default. Only what changed since
    the last run is scored, unless `full` is set; the result is the same.
    """
    file = shipped_file(Family(model)) if model else Weights.subevents.in_use(kb.home)
    name = model_name(file)
    state = state_of(kb, name)
    if state.up_to_date and not full:
        return InferCounts(0, 0, state.edges, name)

    from eventkb.inference.subevents.predict import update
    from eventkb.inference.subevents.storage import load

    counts = update(kb, load(file).model, name, full=full, workers=workers, scheduler=scheduler)
    return InferCounts(*counts, state_of(kb, name).edges, name)


def train_subevents(
    kb: KnowledgeBase,
    *,
    model: Family | str = Family.default,
    features: FeatureGroup | str | None = None,
    uni_directional: bool = False,
    output: Path | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> TrainCounts:
    """Learn from the graph's stated edges and rulings. `infer` uses the result, unless it goes to `output`.

    `features` (the last group to use) and `uni_directional` are the paper's variants, for the model `seri`.
    """
    from eventkb.inference.subevents.base import Model
    from eventkb.inference.subevents.sample import Sample
    from eventkb.inference.subevents.seri import SeriModel, parse_pairs
    from eventkb.inference.subevents.storage import save
    from eventkb.inference.subevents.training import Trainer, check_labels

    if Family(model) is Family.default and (features or uni_directional):
        raise InputError("Feature groups and uni-directional training belong to the model seri.")
    file = output or Weights.subevents.own(kb.home)
    with draft_of(file) as draft:  # a file that cannot be written is refused before the work
        with step("Reading labelled pairs"):
            sample = Sample.read(kb)
            labels = sorted(kb.labels(sample.facts))
        check_labels(labels)
        trained: Model
        with step("Training"):
            if Family(model) is Family.default:
                trained = Trainer(sample).fit(labels, sample.stated)
            else:
                parsed = parse_pairs(sample.labelled(labels), workers=workers, scheduler=scheduler)
                groups = FEATURE_GROUPS.index(FeatureGroup(features or FeatureGroup.section)) + 1
                trained = SeriModel.fit(parsed, labels, groups=groups, both_directions=not uni_directional)
        save(trained, labels, draft)
    related, rulings = sum(pair.label != "none" for pair in labels), sum(pair.ruled for pair in labels)
    return TrainCounts(len(labels), related, rulings, file)


def reset_subevents(kb: KnowledgeBase) -> bool:
    """Delete the user's own model, so that `infer` uses the shipped one. False if there was none."""
    own = Weights.subevents.own(kb.home)
    existed = own.exists()
    own.unlink(missing_ok=True)
    return existed


def evaluate_subevents(
    kb: KnowledgeBase,
    *,
    pairs: Path | str | None = None,
    protocols: Sequence[Protocol | str] = (),
    titles: bool = True,
    halves: bool = False,
    seed: int = 0,
    workers: int | None = None,
    scheduler: str | None = None,
) -> list[dict[str, Any]]:
    """Rows of scores on the graph's own labels, or on those in the file `pairs`. Nothing is changed.

    Without `protocols`, a file is scored with the model in use, and the graph by the paper's protocol.
    `titles=False` trains without the features that read a title. `halves` adds rows for two fixed
    halves of each set, so that a design can be chosen on one and reported on the other.
    """
    from eventkb.inference.subevents.evaluation import Evaluation
    from eventkb.ingest.wikipedia.pair_labels import read_pair_labels

    chosen = list(dict.fromkeys(map(Protocol, protocols))) or _usual_protocols(bool(pairs), titles)
    if not titles and Protocol.in_use in chosen:
        raise InputError("The model in use reads titles. Choose a protocol that trains one without them.")
    given = _with_stored_titles(kb, read_pair_labels(Path(pairs))) if pairs else None
    evaluation = Evaluation(kb, given, seed, titles, halves, workers, scheduler)
    return [row for protocol in chosen for row in evaluation.rows(protocol)]


def _usual_protocols(has_file: bool, titles: bool) -> list[Protocol]:
    if not has_file:
        return [Protocol.paper, Protocol.pairs]
    return [Protocol.in_use if titles else Protocol.pairs]


def _with_stored_titles(kb: KnowledgeBase, sets: Mapping[str, list[Labelled]]) -> dict[str, list[Labelled]]:
    """A title that is no event stays, so that its pairs count as missed."""
    typed = {title for pairs in sets.values() for pair in pairs for title in (pair.a, pair.b)}
    stored = {title: title for title in kb.above(typed)}
    for title in typed - stored.keys():
        with suppress(NotFoundError):
            stored[title] = kb.event(title).title
    if not stored:
        raise InputError("None of these pairs' events is in the knowledge base. Ingest their articles first.")
    if unknown := sorted(typed - stored.keys()):
        log.warning(
            "Titles that are no event here: %s, such as “%s”. Their pairs count as predicted none.",
            len(unknown),
            unknown[0],
        )
    return {
        name: [
            Labelled(stored.get(a, a), stored.get(b, b), label)
            for a, b, label, _ in pairs
            if stored.get(a, a) != stored.get(b, b)
        ]
        for name, pairs in sets.items()
    }
