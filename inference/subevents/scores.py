"""Precision, recall, F1 with an interval, and calibration, as the paper counts them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from eventkb.inference.learning.learners import Array
from eventkb.pairs import Label, Labelled

_RESAMPLES = 1000
_BINS = 10


class Outcome(NamedTuple):
    """What was predicted for a pair, and the probability given to that answer, if there is one."""

    gold: Labelled
    predicted: Label
    confidence: float | None = None


class Score(NamedTuple):
    """Percentages, each the mean over folds. `low` and `high` bound F1's 95% bootstrap interval."""

    pairs: int
    related: int
    precision: float
    recall: float
    f1: float
    low: float
    high: float
    calibration_error: float | None


def score(folds: Sequence[Sequence[Outcome]], seed: int = 0) -> Score:
    """A wrong direction counts against both precision and recall. Folds without a pair are left out."""
    random = np.random.default_rng(seed)
    means, resampled = [], []
    for fold in filter(None, folds):
        cases = [
            (guess != "none", gold.label != "none", "none" != guess == gold.label) for gold, guess, _ in fold
        ]
        kinds, counts = np.unique(np.array(cases, dtype=int), axis=0, return_counts=True)
        means.append(_measures(counts @ kinds))
        resampled.append(_measures(random.multinomial(len(fold), counts / len(fold), _RESAMPLES) @ kinds)[2])
    outcomes = [outcome for fold in folds for outcome in fold]
    golds = {outcome.gold for outcome in outcomes}
    precision, recall, f1 = np.mean(means, axis=0).round(1).tolist()
    low, high = np.percentile(np.mean(resampled, axis=0), [2.5, 97.5]).round(1).tolist()
    related = sum(gold.label != "none" for gold in golds)
    return Score(len(golds), related, precision, recall, f1, low, high, calibration_error(outcomes))


def calibration_error(outcomes: Sequence[Outcome]) -> float | None:
    """The mean gap between confidence and accuracy over ten bins of equal width."""
    rated = [
        (confidence, guess == gold.label) for gold, guess, confidence in outcomes if confidence is not None
    ]
    if not rated:
        return None
    confidences, right = np.array(rated, dtype=float).T
    gaps = np.bincount(np.minimum(confidences * _BINS, _BINS - 1).astype(int), confidences - right)
    return round(float(np.abs(gaps).sum()) / len(rated), 3)


def _measures(totals: Array) -> Array:
    predicted, gold, right = totals.T
    shares = [
        right / np.maximum(predicted, 1),
        right / np.maximum(gold, 1),
        2 * right / np.maximum(predicted + gold, 1),
    ]
    return np.array([100 * share for share in shares])
