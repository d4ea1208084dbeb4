"""Scores of central-event choices, each with a bootstrap interval over documents."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from eventkb.documents import Choice, Mention
from eventkb.inference.central.regroup import overlap
from eventkb.inference.chains.metrics import score

_RESAMPLES = 2000


class Tally(NamedTuple):
    """One document's share of precision and recall."""

    right: int
    returned: int
    found: int
    wanted: int


def chain_tally(choices: Sequence[Choice], central: Collection[int]) -> Tally:
    """With gold chains: any of the `central` ones is right, and finding one is enough."""
    right = sum(choice.chain in central for choice in choices)
    return Tally(right, len(choices), right > 0, 1)


def name_tally(choices: Sequence[Choice], gold: Sequence[Mention]) -> Tally:
    """From raw text: only the mention that names a choice counts, so a huge chain earns nothing."""
    right = any(overlap(choice.mention, mention) for choice in choices for mention in gold)
    return Tally(right, len(choices), right, 1)


def mention_tally(predicted: Sequence[Mention], gold: Sequence[Mention]) -> Tally:
    """The mentions of a chain against the gold ones."""
    right = sum(any(overlap(mine, theirs) for theirs in gold) for mine in predicted)
    found = sum(any(overlap(mine, theirs) for mine in predicted) for theirs in gold)
    return Tally(right, len(predicted), found, len(gold))


def summary(tallies: Sequence[Tally]) -> dict[str, float]:
    """Precision, recall and F1 in percent, with the 95% interval of F1."""
    counts = np.array(tallies, int).reshape(-1, len(Tally._fields))
    random = np.random.default_rng(0)
    resampled = [score(*random.choice(counts, len(counts)).sum(axis=0)).f1 for _ in range(_RESAMPLES)]
    figures = (*score(*counts.sum(axis=0)), *np.percentile(resampled, [2.5, 97.5]))
    names = "precision", "recall", "f1", "f1_low", "f1_high"
    return {"documents": len(counts)} | {n: round(float(f), 1) for n, f in zip(names, figures, strict=True)}
