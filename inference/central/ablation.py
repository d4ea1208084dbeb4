"""What each part of the ranker adds, on a fifth of the training articles that is held out."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np

from eventkb.inference.central.articles import Labelled
from eventkb.inference.central.evidence import Evidence
from eventkb.inference.central.features import salience_features
from eventkb.inference.central.ranker import Ranker, Verdict, sketch_of, weigh, worth_reading
from eventkb.inference.central.reader import passage_of
from eventkb.inference.central.scoring import Tally
from eventkb.inference.central.training import SALIENCE, Teacher, salience_rows, split, train_ranker
from eventkb.inference.learning.network import fit_rows

_FOLDS = 5  # prime to the ranker's own folds, so that none of those is left empty
_GROUPS = "position", "grammar", "repetition", "centrality", "meaning"
_MEMBER = 0.3


def ablate(articles: Sequence[Labelled], teach: Teacher) -> dict[tuple[str, str], list[Tally]]:
    """For each variant and measure, one tally an article."""
    rest, held_out = split(articles, 0, _FOLDS)
    ranker = train_ranker(rest, teach, members=1)
    networks = {
        without: fit_rows(salience_rows(rest, without), 2, SALIENCE)
        for without in [(), *((group,) for group in _GROUPS)]
    }
    tallies = defaultdict(list)
    for evidence, central, mentions, _, _ in (article for article in held_out if not article.stripped):
        verdicts = dict(_by_stages(ranker, evidence))
        for without, network in networks.items():
            scores = network.predict(salience_features(evidence, without))[:, 1]
            members = np.flatnonzero(scores >= min(_MEMBER, scores.max()))
            variant = " without ".join(["salience network alone", *without])
            verdicts[variant] = Verdict(int(scores.argmax()), members, scores)
        for variant, (name, members, _) in verdicts.items():
            right, hits = int(central[name]), int(central[members].sum())
            tallies[variant, "event"].append(Tally(right, 1, right, 1))
            tallies[variant, "mentions"].append(Tally(hits, len(members), hits, mentions))
    return tallies


def _by_stages(ranker: Ranker, evidence: Evidence) -> Iterator[tuple[str, Verdict]]:
    yield "whole ranker", ranker.judge(evidence)
    sketch = sketch_of(ranker.salience, ranker.links, evidence)
    weighed = weigh(ranker.membership, evidence, sketch)
    rows, read = worth_reading(weighed), np.zeros_like(weighed)
    read[rows] = ranker.reader.predict(passage_of(evidence, rows))
    yield "reader alone, on the words given to it", ranker.verdict(evidence, read)
    yield "without the reader", ranker.verdict(evidence, weighed)
    yield "salience and soft chains alone", ranker.verdict(evidence, sketch.membership)
