"""Trains the default model, also on what it will meet: no infobox, short articles, few stated edges."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import numpy as np

from eventkb.errors import InputError
from eventkb.inference.learning.blend import Blend, Recipe
from eventkb.inference.learning.learners import Array, WordModel, sigmoid
from eventkb.inference.subevents.base import guesses_from
from eventkb.inference.subevents.context import Context, contexts
from eventkb.inference.subevents.default import DefaultModel, Table
from eventkb.inference.subevents.features import reads_a_title
from eventkb.inference.subevents.profiles import Profile, profile_pairs
from eventkb.inference.subevents.sample import Sample, draw, ordered_labels
from eventkb.inference.subevents.variants import disguised, shortened
from eventkb.pairs import Key, Labelled

MIN_PAIRS = 20  # related ones, and as many unrelated
_FOLDS = 4
_NO_FOLD = -1
_UNLABELLED = False, 0.0
_VERSION_WEIGHT = 0.5  # each pair is learnt in four versions
_EXAMPLE_WEIGHT = 0.1  # and in the last step, each version under four conditions
_ARTICLES = Recipe(linear=0.2, random=0.8)
_LINE = Recipe(linear=1)
_LIKELY_GAP = 0.35  # the probability from which a pair labelled `none` is taken for a gap in "Part of"
# The share of events whose stated edges are hidden, and the share that is absent altogether.
_CONDITIONS = ((1.0, 0.0), (1.0, 0.5), (0.2, 0.0), (0.5, 0.0))

Known = Mapping[Key, tuple[bool, float]]


class _Version(NamedTuple):
    """A sample or an altered copy of it, with its features."""

    sample: Sample
    table: Table


class _Lesson(NamedTuple):
    """A version's rows, with an entry a row in each array. A row of weight 0 has no label."""

    rows: Array
    answers: Array
    weights: Array
    folds: Array
    overlapping: Array


class Trainer:
    """Holds a sample's features, so that it can be fitted to several sets of labels."""

    def __init__(self, sample: Sample, *, titles: bool = True) -> None:
        self._titles = titles
        self._versions = [
            self._version(one, profile_pairs(one.pairs, one.facts))
            for one in (sample, sample.without_infoboxes(), shortened(sample))
        ]

    def fit(self, labels: Sequence[Labelled], stated: Sequence[Key] = ()) -> DefaultModel:
        """Each step learns from the previous one's answers on pairs which that one did not see."""
        check_labels(labels)
        known, fold_of = ordered_labels(labels), _folds(labels)
        original = self._versions[0].table
        wordings = [_fit_wording(original, known, fold_of, left_out) for left_out in range(_FOLDS)]
        lessons = [_lesson(version.table, known, fold_of, wordings) for version in self._versions]

        gaps = _likely_gaps(original.keys, lessons[0], ruled={pair[:2] for pair in labels if pair.ruled})
        sure = {key: truth for key, truth in known.items() if key not in gaps}
        disguise = self._disguise(sure)
        lessons.append(_lesson(disguise.table, sure, fold_of, wordings))
        taught = [*((version, known) for version in self._versions), (disguise, sure)]

        together = _Lesson(*map(np.concatenate, zip(*lessons, strict=True)))
        blends = [_fit_articles(together, left_out) for left_out in range(_FOLDS)]
        examples = [
            (context, *truths[key])
            for seed, ((version, truths), lesson) in enumerate(zip(taught, lessons, strict=True))
            for key, context in _in_context(version, _unseen_logits(blends, lesson), stated, seed)
            if key in truths
        ]
        wording = _fit_wording(original, known, fold_of, _NO_FOLD)
        return DefaultModel(wording, _fit_articles(together, _NO_FOLD), _fit_hierarchy(examples))

    def _version(self, sample: Sample, profiles: Iterable[tuple[Profile, Profile]]) -> _Version:
        table = Table.of(sample.pairs, profiles)
        table.rows[:, [reads_a_title(name) and not self._titles for name in table.names]] = 0
        return _Version(sample, table)

    def _disguise(self, known: Known) -> _Version:
        sample = self._versions[0].sample
        profiles = (
            disguised(*both, sub=known.get((a, b), _UNLABELLED)[0], sup=known.get((b, a), _UNLABELLED)[0])
            for (a, b, _, _), both in zip(
                sample.pairs, profile_pairs(sample.pairs, sample.facts), strict=True
            )
        )
        return self._version(sample, profiles)


def check_labels(labels: Sequence[Labelled]) -> None:
    related = sum(pair.label != "none" for pair in labels)
    if min(related, len(labels) - related) < MIN_PAIRS:
        raise InputError(
            f"Too little to learn from: of the linked pairs, {related} are stated to be related and "
            f"{len(labels) - related} are known not to be, and training needs {MIN_PAIRS} of each. Ingest "
            "more articles that have “Part of”, or confirm and reject more pairs. The shipped model needs "
            "no training."
        )


def _folds(labels: Sequence[Labelled]) -> dict[Key, int]:
    """Dealt in turn, class by class, so that every fold has both."""
    dealt = sorted(labels, key=lambda pair: (pair.label == "none", draw("inner", *sorted(pair[:2]))))
    return {key: n % _FOLDS for n, (a, b, *_) in enumerate(dealt) for key in ((a, b), (b, a))}


def _truths(table: Table, known: Known, fold_of: Mapping[Key, int]) -> tuple[Array, Array, Array]:
    answers, weights = np.array([known.get(key, _UNLABELLED) for key in table.keys]).T
    return answers, weights, np.array([fold_of.get(key, 0) for key in table.keys])


def _fit_wording(table: Table, known: Known, fold_of: Mapping[Key, int], left_out: int) -> WordModel:
    answers, weights, folds = _truths(table, known, fold_of)
    return WordModel.fit(table.words, answers, weights * (folds != left_out), strength=0.3, min_count=3)


def _lesson(table: Table, known: Known, fold_of: Mapping[Key, int], wordings: Sequence[WordModel]) -> _Lesson:
    answers, weights, folds = _truths(table, known, fold_of)
    rows = table.with_wording(np.choose(folds, [model.logits(table.words)[:, 0] for model in wordings]))
    return _Lesson(rows, answers, weights * _VERSION_WEIGHT, folds, table.column("dates_gap") == 0)


def _likely_gaps(keys: Sequence[Key], lesson: _Lesson, ruled: set[tuple[str, ...]]) -> set[Key]:
    """Both orders of the `none` pairs that look related: most lack only a page in a chain of "Part of"."""
    used = lesson.weights > 0
    line = Blend.fit(lesson.rows[used], lesson.answers[used], lesson.weights[used], recipe=_LINE)
    unrelated = np.repeat(~lesson.answers.reshape(-1, 2).any(axis=1), 2)
    doubted = compress(keys, unrelated & (sigmoid(line.logits(lesson.rows)) > _LIKELY_GAP))
    return {key for a, b in doubted if ruled.isdisjoint({(a, b), (b, a)}) for key in ((a, b), (b, a))}


def _fit_articles(lesson: _Lesson, left_out: int) -> Blend:
    used = (lesson.weights > 0) & (lesson.folds != left_out)
    if lesson.answers[used & lesson.overlapping].any():  # `infer` never asks about the others
        used &= lesson.overlapping
    return Blend.fit(lesson.rows[used], lesson.answers[used], lesson.weights[used], recipe=_ARTICLES)


def _unseen_logits(blends: Sequence[Blend], lesson: _Lesson) -> Array:
    """Each row's logit from the blend that was fitted without its fold."""
    logits = np.full(len(lesson.rows), -np.inf)
    for fold, blend in enumerate(blends):
        asked = (lesson.folds == fold) & lesson.overlapping
        logits[asked] = blend.logits(lesson.rows[asked])
    return logits


def _in_context(
    version: _Version, logits: Array, stated: Sequence[Key], seed: int
) -> Iterator[tuple[Key, Context]]:
    """Guesses as `infer` meets them. One between two events that keep their edges would show its label."""
    sample = replace(version.sample, stated=stated)
    guesses = guesses_from(sample.pairs, version.table.probabilities(logits), version.table.military)
    for hidden_share, absent_share in _CONDITIONS:
        hidden = {title for title in sample.facts if draw("hidden", seed, title) < hidden_share}
        absent = {title for title in sample.facts if draw("absent", seed, title) < absent_share}
        events = sample.hiding(hidden).above(guess for guess in guesses if absent.isdisjoint(guess[:2]))
        yield from ((key, context) for key, context in contexts(events) if not hidden.isdisjoint(key))


def _fit_hierarchy(examples: Sequence[tuple[Context, bool, float]]) -> Blend:
    right = sum(answer for _, answer, _ in examples)
    if min(right, len(examples) - right) < MIN_PAIRS:  # the first step left nothing to mend
        return Blend.passing_on(Context._fields.index("logit"), width=len(Context._fields))
    rows, answers, weights = map(np.array, zip(*examples, strict=True))
    return Blend.fit(rows, answers, weights * _EXAMPLE_WEIGHT, recipe=_LINE)
