"""A network and boosted trees, averaged: on a thousand articles they make different mistakes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit

from eventkb.inference.encoder import Floats
from eventkb.inference.learning import blend
from eventkb.inference.learning.learners import Array
from eventkb.inference.learning.network import Features, Network, Recipe, Rows, fit_rows

_TREES = blend.Recipe(linear=0.15, boosted=0.85, random=0, rounds=120, depth=5)
_TREES_SHARE = 0.35


@dataclass(frozen=True, slots=True, kw_only=True)
class Scorer:
    """The probability of yes for each row of features."""

    network: Network
    trees: blend.Blend

    @classmethod
    def fit(cls, rows: Iterable[Rows], recipe: Recipe, *, embedded: int) -> Self:
        """The last `embedded` values of a row are word vectors, which only the network reads."""
        parts = list(rows)
        values = np.vstack([_first(part.features, -embedded or None) for part in parts])
        labels, weights = (np.concatenate(column) for column in zip(*(p[1:] for p in parts), strict=True))
        trees = blend.Blend.fit(values, labels, weights, recipe=_TREES)
        return cls(network=fit_rows(parts, 2, recipe), trees=trees)

    def predict(self, features: Features) -> Floats:
        """One probability a row."""
        by_trees = expit(self.trees.logits(_first(features, len(self.trees.weights))))
        scores: Floats = (1 - _TREES_SHARE) * self.network.predict(features)[:, 1] + _TREES_SHARE * by_trees
        return scores.astype(np.float32)

    def arrays(self, name: str) -> dict[str, Array]:
        """The weights, under keys that start with `name`."""
        return self.network.arrays(f"{name}.") | self.trees.arrays(f"{name}-trees")

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], name: str) -> Self:
        """The reverse of `arrays`."""
        trees = blend.Blend.from_arrays(arrays, f"{name}-trees")
        return cls(network=Network.from_arrays(arrays, f"{name}."), trees=trees)


def _first(features: Features, count: int | None) -> Floats:
    return Features.join([features]).values[:, :count].copy()
