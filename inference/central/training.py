"""Trains the ranker on articles whose central mentions are known."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from eventkb.inference.central.evidence import Evidence
from eventkb.inference.central.features import link_features, naming_features, salience_features
from eventkb.inference.central.ranker import Ranker, best_anchors, soft_chains
from eventkb.inference.chains.network import Features, Network, Recipe
from eventkb.inference.chains.training import Rows, fit_rows
from eventkb.inference.encoder import Floats
from eventkb.progress import step

SALIENCE = Recipe(hidden=48, buckets=2048, epochs=4, dropout=0.35, members=4)
LINKS = Recipe(hidden=48, buckets=2048, epochs=4, dropout=0.2, members=3)
NAMING = Recipe(hidden=16, buckets=1, epochs=20, dropout=0.1, members=4)

_FOLDS = 4
_ANCHORS_PER_CHAIN = 3
_EASY_PAIRS_KEPT = 0.15

Marks = NDArray[np.bool_]


class Labelled(NamedTuple):
    """An article's candidates, with one mark each."""

    evidence: Evidence
    central: Marks
    story: str  # articles that retell one story are held out together
    whole_chain: bool = True  # False where only some sentences were annotated


def train_ranker(articles: Sequence[Labelled]) -> Ranker:
    """Train all three networks, with fixed seeds."""
    naming_rows = []
    with step("Training the ranker", _FOLDS + 1) as advance:
        # The last network must see the others' scores as they are on new articles, not on their own.
        for fold in range(_FOLDS):
            rest = [article for article in articles if _fold(article) != fold]
            salience = fit_salience(rest, SALIENCE._replace(members=1))
            links = fit_links(rest, LINKS._replace(members=1))
            naming_rows += [_naming_rows(a, salience, links) for a in articles if _fold(a) == fold]
            advance(1)
        return Ranker(
            salience=fit_salience(articles, SALIENCE),
            links=fit_links(articles, LINKS),
            naming=fit_rows(naming_rows, 2, NAMING),
        )


def fit_salience(articles: Sequence[Labelled], recipe: Recipe, without: Collection[str] = ()) -> Network:
    """Is a candidate a mention of the central event?"""
    rows = (_rows(salience_features(a.evidence, without), a.central) for a in articles if a.whole_chain)
    return fit_rows(rows, 2, recipe)


def fit_links(articles: Sequence[Labelled], recipe: Recipe) -> Network:
    """Does a candidate corefer with a mention of the central event?"""
    return fit_rows(_link_rows(articles), 2, recipe)


def _link_rows(articles: Sequence[Labelled]) -> Iterator[Rows]:
    random = np.random.default_rng(0)
    for evidence, central, _, whole_chain in articles:
        if not whole_chain:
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


def _naming_rows(article: Labelled, salience_network: Network, link_network: Network) -> Rows:
    salience = salience_network.predict(salience_features(article.evidence))[:, 1]
    anchors = best_anchors(salience)
    links = soft_chains(link_network, article.evidence, anchors)
    return _rows(naming_features(article.evidence, salience, anchors, links), article.central[anchors])


def _fold(article: Labelled) -> int:
    return crc32(article.story.encode()) % _FOLDS


def _rows(features: Features, marks: Marks, weights: Floats | float = 1) -> Rows:
    return Rows(features, marks.astype(np.int64), np.full(len(marks), weights, np.float32))
