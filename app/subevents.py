"""Predicts, learns and scores which events are part of which."""

from pathlib import Path
from typing import NamedTuple

from eventkb import KnowledgeBase
from eventkb.errors import InputError
from eventkb.inference.subevents.files import file_in_use, model_name, own_file
from eventkb.inference.subevents.options import FEATURE_GROUPS, Family, FeatureGroup
from eventkb.progress import step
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
            f"Pairs learnt from: {self.pairs:,} (related {self.related:,}, ruled on by you {self.rulings:,}). "
            f"Model: {self.file}"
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
    file = file_in_use(kb, Family(model) if model else None)
    name = model_name(file)
    state = state_of(kb, name)
    if state.up_to_date and not full:
        return InferCounts(0, 0, state.edges, name)

    from eventkb.inference.subevents.predict import update
    from eventkb.inference.subevents.weights import load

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
    from eventkb.inference.subevents.training import Trainer, check_labels
    from eventkb.inference.subevents.weights import save

    if Family(model) is Family.default and (features or uni_directional):
        raise InputError("Feature groups and uni-directional training belong to the model seri.")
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
    file = output or own_file(kb)
    save(trained, labels, file)
    related, rulings = sum(pair.label != "none" for pair in labels), sum(pair.ruled for pair in labels)
    return TrainCounts(len(labels), related, rulings, file)


def reset_subevents(kb: KnowledgeBase) -> bool:
    """Delete the user's own model, so that `infer` uses the shipped one. False if there was none."""
    existed = own_file(kb).exists()
    own_file(kb).unlink(missing_ok=True)
    return existed
