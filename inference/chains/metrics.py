"""Precision, recall and F1, and the coreference measures of the CoNLL-2012 scorer."""

from collections.abc import Hashable, Iterable, Sequence, Set
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

Partition = Sequence[Set[Hashable]]


class Score(NamedTuple):
    """In percent."""

    precision: float
    recall: float
    f1: float


def score(right_predicted: float, predicted: float, right_gold: float, gold: float) -> Score:
    """From the numerator and the denominator of precision, and those of recall."""
    precision = 100 * right_predicted / predicted if predicted else 0.0
    recall = 100 * right_gold / gold if gold else 0.0
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return Score(float(precision), float(recall), float(f1))


def set_score(gold: Set[Hashable], predicted: Set[Hashable]) -> Score:
    """How well one set matches another."""
    right = len(gold & predicted)
    return score(right, len(predicted), right, len(gold))


def coreference_scores(documents: Iterable[tuple[Partition, Partition]]) -> dict[str, Score]:
    """MUC, B³, CEAF-e and their mean, pooled over the (gold, predicted) chains of each document."""
    counts = np.zeros((3, 4))
    for gold, predicted in documents:
        shared = np.array([[len(g & p) for p in predicted] for g in gold]).reshape(len(gold), len(predicted))
        gold_sizes, predicted_sizes = (np.array([len(c) for c in side]) for side in (gold, predicted))
        links = (shared - 1).clip(0).sum()
        likeness = 2 * shared / (gold_sizes[:, None] + predicted_sizes)
        aligned = likeness[linear_sum_assignment(likeness, maximize=True)].sum()
        counts += [
            [links, (predicted_sizes - 1).sum(), links, (gold_sizes - 1).sum()],
            [
                (shared**2 / predicted_sizes).sum(),
                predicted_sizes.sum(),
                (shared**2 / gold_sizes[:, None]).sum(),
                gold_sizes.sum(),
            ],
            [aligned, len(predicted), aligned, len(gold)],
        ]
    scores = {name: score(*row) for name, row in zip(("MUC", "B³", "CEAF-e"), counts, strict=True)}
    return scores | {"CoNLL": Score(*np.mean(list(scores.values()), axis=0).tolist())}


def without_singletons(mentions: Iterable[int], chain_of: Iterable[int]) -> list[set[int]]:
    """The chains of two or more mentions, from the chain of each mention."""
    chains: dict[int, set[int]] = {}
    for mention, chain in zip(mentions, chain_of, strict=True):
        chains.setdefault(chain, set()).add(mention)
    return [chain for chain in chains.values() if len(chain) > 1]
