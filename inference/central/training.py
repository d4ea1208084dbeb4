"""Trains the ranker on articles whose central mentions are known."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from eventkb.inference.central.articles import Labelled
from eventkb.inference.central.features import Sketch, link_features, membership_features, salience_features
from eventkb.inference.central.ranker import Ranker, sketch_of, weigh, worth_reading, worth_weighing
from eventkb.inference.central.reader import Passage, Reader, passage_of
from eventkb.inference.central.scorer import Scorer
from eventkb.inference.encoder import WIDTH, Floats
from eventkb.inference.learning.network import Network, Recipe, Rows, fit_rows, rows_of
from eventkb.progress import step

SALIENCE = Recipe(hidden=48, buckets=2048, epochs=5, dropout=0.35)
_LINKS = Recipe(hidden=48, buckets=2048, epochs=5, dropout=0.25)
_MEMBERSHIP = Recipe(hidden=32, buckets=1, epochs=4, dropout=0.2, members=5)
_MEMBERS = 4
_FOLDS = 3
_ANCHORS_PER_CHAIN = 3
_EASY_PAIRS_KEPT = 0.15
_SOFTENING = 0.2  # the earlier stages' share in the reader's targets, which tempers wrong labels


class Lesson(NamedTuple):
    """What the reader learns from one article."""

    passage: Passage
    targets: Floats  # one a candidate
    stripped: bool  # of its headline


Teacher = Callable[[Sequence[Lesson]], Reader]


def train_ranker(articles: Sequence[Labelled], teach: Teacher, *, members: int = _MEMBERS) -> Ranker:
    """Train all stages, with fixed seeds. Each network of the first two is an average of `members`."""
    sketched = []
    with step("Training the ranker", _FOLDS + 1) as advance:
        # The later stages must see the first two's scores as they are on new articles, not on their own.
        for fold in range(_FOLDS):
            rest, held_out = split(articles, fold, _FOLDS)
            scorers = _fit_scorers(rest, 1)
            sketched += [(article, sketch_of(*scorers, article.evidence)) for article in held_out]
            advance(1)
        salience, links = _fit_scorers(articles, members)
        membership = fit_rows((_membership_rows(*pair) for pair in sketched), 2, _MEMBERSHIP)
    reader = teach([_lesson(*pair, membership) for pair in sketched])
    return Ranker(salience=salience, links=links, membership=membership, reader=reader)


def split(articles: Sequence[Labelled], fold: int, folds: int) -> tuple[list[Labelled], list[Labelled]]:
    """The articles to train on, and those that a fold holds out."""
    return [a for a in articles if a.story % folds != fold], [a for a in articles if a.story % folds == fold]


def salience_rows(articles: Sequence[Labelled], without: Collection[str] = ()) -> Iterator[Rows]:
    """Is a candidate a mention of the central event?"""
    return (rows_of(salience_features(article.evidence, without), article.central) for article in articles)


def _fit_scorers(articles: Sequence[Labelled], members: int) -> tuple[Scorer, Scorer]:
    return (
        Scorer.fit(salience_rows(articles), SALIENCE._replace(members=members), embedded=2 * WIDTH),
        Scorer.fit(_link_rows(articles), _LINKS._replace(members=members), embedded=WIDTH),
    )


def _link_rows(articles: Sequence[Labelled]) -> Iterator[Rows]:
    """Does a candidate corefer with a mention of the central event?"""
    random = np.random.default_rng(0)
    for evidence, central, _, _, stripped in articles:
        if stripped or not central.any():
            continue
        first, *later = np.flatnonzero(central)
        anchors = np.array([first, *random.permutation(later)[: _ANCHORS_PER_CHAIN - 1]], np.intp)
        like = evidence.lemma_vectors[anchors] @ evidence.lemma_vectors.T > 0.45
        chance = np.where(like | central | (evidence.sentences <= evidence.lead), 1, _EASY_PAIRS_KEPT)
        chance[np.arange(len(anchors)), anchors] = 0
        row, others = np.nonzero(random.random(chance.shape) < chance)
        if len(others):
            yield rows_of(
                link_features(evidence, anchors[row], others), central[others], 1 / chance[row, others]
            )


def _membership_rows(article: Labelled, sketch: Sketch) -> Rows:
    rows = worth_weighing(sketch)
    return rows_of(membership_features(article.evidence, sketch, rows), article.central[rows])


def _lesson(article: Labelled, sketch: Sketch, network: Network) -> Lesson:
    membership = weigh(network, article.evidence, sketch)
    rows = worth_reading(membership)
    targets = (1 - _SOFTENING) * article.central[rows] + _SOFTENING * membership[rows]
    return Lesson(passage_of(article.evidence, rows), targets.astype(np.float32), article.stripped)
