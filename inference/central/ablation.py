"""What each part of the ranker adds, by cross-validation on the training articles."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from eventkb.inference.central.articles import Labelled
from eventkb.inference.central.features import salience_features
from eventkb.inference.central.scoring import Tally
from eventkb.inference.central.training import SALIENCE, folds, salience_rows, train_ranker
from eventkb.inference.chains.parsing import Indexes
from eventkb.inference.learning.network import fit_rows

_FOLDS = 3  # prime to the ranker's own folds, so that none of those is left empty
_GROUPS = "position", "grammar", "repetition", "centrality", "meaning"
_MEMBER = 0.3


def ablate(articles: Sequence[Labelled]) -> dict[tuple[str, str], list[Tally]]:
    """For each variant and measure, one tally an article."""
    tallies = defaultdict(list)
    for rest, held_out in folds(articles, _FOLDS):
        for variant, article, name, members in _predictions(rest, [a for a in held_out if not a.stripped]):
            right, hits = int(article.central[name]), int(article.central[members].sum())
            tallies[variant, "event"].append(Tally(right, 1, right, 1))
            tallies[variant, "mentions"].append(Tally(hits, len(members), hits, article.mentions))
    return tallies


def _predictions(
    training: Sequence[Labelled], held_out: Sequence[Labelled]
) -> Iterator[tuple[str, Labelled, int, Indexes]]:
    ranker = train_ranker(training, members=1)
    for article in held_out:
        verdict = ranker.judge(article.evidence)
        yield "whole ranker", article, verdict.name, verdict.members
    for without in [(), *((group,) for group in _GROUPS)]:
        network = fit_rows(salience_rows(training, without), 2, SALIENCE)
        for article in held_out:
            scores = network.predict(salience_features(article.evidence, without))[:, 1]
            variant = " without ".join(["salience network alone", *without])
            yield variant, article, int(scores.argmax()), np.flatnonzero(scores >= min(_MEMBER, scores.max()))
