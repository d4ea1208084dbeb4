"""Trains the default model, also on what it will meet: no infobox, short articles, few stated edges."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from eventkb.errors import InputError
from eventkb.inference.learning.blend import Blend, Recipe
from eventkb.inference.learning.learners import WordModel, sigmoid
from eventkb.inference.subevents.base import guesses_from
from eventkb.inference.subevents.context import TRENDS, context_rows
from eventkb.inference.subevents.default import DefaultModel, Table
from eventkb.inference.subevents.features import reads_a_title, trend
from eventkb.inference.subevents.profiles import Profile, profile_pairs
from eventkb.inference.subevents.sample import Sample, draw, ordered_labels
from eventkb.inference.subevents.variants import disguised, shortened
from eventkb.pairs import Guess, Key, Labelled, Pair

MIN_PAIRS = 20  # related ones, and as many unrelated
_FOLDS = 4
_NO_FOLD = -1
_UNLABELLED = False, 0.0
_VARIANT_WEIGHT = 0.5
_ARTICLES = Recipe(linear=0.2, boosted=0.4, random=0.4, rounds=200, depth=5)
_HIERARCHY = Recipe(linear=0.6, boosted=0.4, random=0, rounds=100, depth=3)
# The share of events whose stated edges are hidden, and the share that is absent altogether.
_CONDITIONS = ((1.0, 0.0), (1.0, 0.5), (0.2, 0.0), (0.5, 0.0))

Known = Mapping[Key, tuple[bool, float]]


class Trainer:
    """Holds a sample's features, so that it can be fitted to several sets of labels."""

    def __init__(self, sample: Sample, *, titles: bool = True) -> None:
        self._titles = titles
        self._versions = [sample, sample.without_infoboxes(), shortened(sample)]
        self._tables = [self._table(one.pairs, profile_pairs(one.pairs, one.facts)) for one in self._versions]

    def fit(self, labels: Sequence[Labelled], stated: Sequence[Key] = ()) -> DefaultModel:
        """Each step learns from the previous one's answers on pairs which that one did not see."""
        check_labels(labels)
        known, fold_of = ordered_labels(labels), _folds(labels)
        tables = [*self._tables, self._disguised_table(known)]
        keys = [_row_keys(version.pairs) for version in (*self._versions, self._versions[0])]
        truths = [np.array([known.get(key, _UNLABELLED) for key in listed]).T for listed in keys]
        folds = [np.array([fold_of.get(key, 0) for key in listed]) for listed in keys]

        def fit_wording(left_out: int) -> WordModel:
            answers, weights = truths[0]
            return WordModel.fit(
                tables[0].words, answers, weights * (folds[0] != left_out), strength=0.3, min_count=3
            )

        wordings = [fit_wording(left_out) for left_out in range(_FOLDS)]
        rows = np.concatenate(
            [
                table.with_wording(np.choose(fold, [model.logits(table.words)[:, 0] for model in wordings]))
                for table, fold in zip(tables, folds, strict=True)
            ]
        )
        (answers, weights), fold = np.concatenate(truths, axis=1), np.concatenate(folds)
        weights = weights * _VARIANT_WEIGHT
        trends = [*map(trend, tables[0].names), 1, -1]

        def fit_articles(left_out: int) -> Blend:
            used = (weights > 0) & (fold != left_out)
            return Blend.fit(rows[used], answers[used], weights[used], trends, _ARTICLES)

        logits = np.zeros(len(rows))
        for left_out in range(_FOLDS):
            logits[fold == left_out] = fit_articles(left_out).logits(rows[fold == left_out])
        parts = np.split(sigmoid(logits), np.cumsum([len(listed) for listed in keys]))
        examples = [
            (row, *known[key])
            for number, version in enumerate(self._versions)
            for key, row in _in_context(
                replace(version, stated=stated), guesses_from(version.pairs, parts[number]), number
            )
            if key in known
        ]
        return DefaultModel(fit_wording(_NO_FOLD), fit_articles(_NO_FOLD), _fit_hierarchy(examples))

    def _table(self, pairs: Sequence[Pair], profiles: Iterable[tuple[Profile, Profile]]) -> Table:
        table = Table.of(pairs, profiles)
        table.rows[:, [reads_a_title(name) and not self._titles for name in table.names]] = 0
        return table

    def _disguised_table(self, known: Known) -> Table:
        pairs, facts = self._versions[0].pairs, self._versions[0].facts
        profiles = (
            disguised(*both, sub=known.get((a, b), _UNLABELLED)[0], sup=known.get((b, a), _UNLABELLED)[0])
            for (a, b, _, _), both in zip(pairs, profile_pairs(pairs, facts), strict=True)
        )
        return self._table(pairs, profiles)


def check_labels(labels: Sequence[Labelled]) -> None:
    related = sum(pair.label != "none" for pair in labels)
    if min(related, len(labels) - related) < MIN_PAIRS:
        raise InputError(
            f"Too little to learn from: of the linked pairs, {related} are stated to be related and "
            f"{len(labels) - related} are known not to be, and training needs {MIN_PAIRS} of each. Ingest "
            "more articles that have “Part of”, or confirm and reject more pairs. The shipped model needs "
            "no training."
        )


def _row_keys(pairs: Iterable[Pair]) -> list[Key]:
    return [key for a, b, _, _ in pairs for key in ((a, b), (b, a))]


def _folds(labels: Sequence[Labelled]) -> dict[Key, int]:
    """Dealt in turn, class by class, so that every fold has both."""
    dealt = sorted(labels, key=lambda pair: (pair.label == "none", draw("inner", *sorted(pair[:2]))))
    return {key: n % _FOLDS for n, (a, b, *_) in enumerate(dealt) for key in ((a, b), (b, a))}


def _in_context(sample: Sample, guesses: Sequence[Guess], seed: int) -> Iterator[tuple[Key, list[float]]]:
    """Guesses as `infer` meets them. One between two events that keep their edges would show its label."""
    for hidden_share, absent_share in _CONDITIONS:
        hidden = {title for title in sample.facts if draw("hidden", seed, title) < hidden_share}
        absent = {title for title in sample.facts if draw("absent", seed, title) < absent_share}
        events = sample.hiding(hidden).above(guess for guess in guesses if absent.isdisjoint(guess[:2]))
        yield from ((key, row) for key, row in context_rows(events) if not hidden.isdisjoint(key))


def _fit_hierarchy(examples: Sequence[tuple[list[float], bool, float]]) -> Blend:
    right = sum(answer for _, answer, _ in examples)
    if min(right, len(examples) - right) < MIN_PAIRS:  # the first step left nothing to mend
        return Blend.passing_on(0, width=len(TRENDS))
    rows, answers, weights = map(np.array, zip(*examples, strict=True))
    # Each pair comes once for every version and condition.
    return Blend.fit(rows, answers, weights / 10, list(TRENDS.values()), _HIERARCHY)
