"""Trains the ranker on articles whose central mentions are known."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from eventkb.inference.central.articles import Labelled, Marks
from eventkb.inference.central.features import link_features, naming_features, salience_features
from eventkb.inference.central.ranker import Ranker, best_anchors, soft_chains
from eventkb.inference.central.scorer import Scorer
from eventkb.inference.encoder import WIDTH
from eventkb.inference.learning.network import Features, Recipe, Rows, fit_rows
from eventkb.progress import step

SALIENCE = Recipe(hidden=48, buckets=2048, epochs=5, dropout=0.35)
_LINKS = Recipe(hidden=48, buckets=2048, epochs=5, dropout=0.25)
_NAMING = Recipe(hidden=16, buckets=1, epochs=12, dropout=0.1)
_MEMBERS = 5
_FOLDS = 4
_ANCHORS_PER_CHAIN = 3
_EASY_PAIRS_KEPT = 0.15


def train_ranker(articles: Sequence[Labelled], *, members: int = _MEMBERS) -> Ranker:
    """Train all three stages, each network as an average of `members`, with fixed seeds."""
    naming_rows = []
    with step("Training the ranker", _FOLDS + 1) as advance:
        # The last stage must see the others' scores as they are on new articles, not on their own.
        for rest, held_out in folds(articles, _FOLDS):
            salience, links = _fit_scorers(rest, 1)
            naming_rows += [_naming_rows(article, salience, links) for article in held_out]
            advance(1)
        salience, links = _fit_scorers(articles, members)
        naming = fit_rows(naming_rows, 2, _NAMING._replace(members=members))
        return Ranker(salience=salience, links=links, naming=naming)


def folds(articles: Sequence[Labelled], count: int) -> Iterator[tuple[list[Labelled], list[Labelled]]]:
    """For each fold, the articles to train on and those held out."""
    for fold in range(count):
        yield (
            [a for a in articles if a.story % count != fold],
            [a for a in articles if a.story % count == fold],
        )


def salience_rows(articles: Sequence[Labelled], without: Collection[str] = ()) -> Iterator[Rows]:
    """Is a candidate a mention of the central event?"""
    return (_rows(salience_features(article.evidence, without), article.central) for article in articles)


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
            yield _rows(
                link_features(evidence, anchors[row], others), central[others], 1 / chance[row, others]
            )


def _naming_rows(article: Labelled, salience_scorer: Scorer, link_scorer: Scorer) -> Rows:
    salience = salience_scorer.predict(salience_features(article.evidence))
    anchors = best_anchors(salience)
    links = soft_chains(link_scorer, article.evidence, anchors)
    return _rows(naming_features(article.evidence, salience, anchors, links), article.central[anchors])


def _rows(features: Features, marks: Marks, weights: np.ndarray | float = 1) -> Rows:
    return Rows(features, marks.astype(np.int64), np.full(len(marks), weights, np.float32))
