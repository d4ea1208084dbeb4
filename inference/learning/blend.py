"""A classifier on numbers: the weighted sum of three learners' logits, as one line and one table of trees."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from eventkb.inference.learning.learners import Array, Stored

_ROWS = 500  # at once through the trees
_SEED = 0
_RANDOM_TREES = 100


class Recipe(NamedTuple):
    """The share of each learner, and the size of the boosted one."""

    linear: float = 0  # a logistic regression, which extrapolates
    boosted: float = 0  # boosted trees, which find interactions
    random: float = 0  # extremely randomised trees, which wrong labels mislead least
    rounds: int = 100
    depth: int = 5


class _Tree(NamedTuple):
    """An entry a node in each array."""

    feature: Array
    threshold: Array
    left: Array
    right: Array
    is_leaf: Array
    value: Array


@dataclass(frozen=True, slots=True)
class Blend(Stored):
    weights: Array
    bias: Array
    roots: Array
    feature: Array  # this and the rest: an entry for each node of any tree
    threshold: Array
    children: Array  # left and right; a leaf is its own child
    value: Array

    @classmethod
    def fit(cls, rows: Array, labels: Array, weights: Array, *, recipe: Recipe) -> Self:
        slopes, intercept = _line(rows, labels, weights)
        trees, baseline = _boosted_trees(rows, labels, weights, recipe) if recipe.boosted else ([], 0.0)
        if recipe.random:
            trees += _random_trees(rows, labels, weights, recipe.random)
        if not trees:
            return cls._of_line(recipe.linear * slopes, recipe.linear * intercept)
        sizes = [len(tree.value) for tree in trees]
        roots = np.cumsum([0, *sizes[:-1]])
        nodes = _Tree(*map(np.concatenate, zip(*trees, strict=True)))
        children = np.column_stack([nodes.left, nodes.right]) + np.repeat(roots, sizes)[:, None]
        leaves = np.flatnonzero(nodes.is_leaf)
        children[leaves] = leaves[:, None]
        return cls(
            recipe.linear * slopes,
            np.array(recipe.linear * intercept + baseline),
            roots.astype(np.int32),
            np.where(nodes.is_leaf, 0, nodes.feature).astype(np.int32),
            nodes.threshold,
            children.astype(np.int32),
            np.where(nodes.is_leaf, nodes.value, 0),
        )

    @classmethod
    def passing_on(cls, column: int, *, width: int) -> Self:
        """A blend whose answer is one of its columns."""
        return cls._of_line(np.eye(width)[column], 0.0)

    @classmethod
    def _of_line(cls, slopes: Array, intercept: float) -> Self:
        none = np.zeros(0, dtype=np.int32)
        return cls(slopes, np.array(intercept), none, none, none, none, none)

    def logits(self, rows: Array) -> Array:
        # Not a matrix product, whose last digits depend on how many rows come together.
        result: Array = (rows * self.weights).sum(axis=1) + self.bias
        for first in range(0, len(rows), _ROWS):
            leaves = self._leaves(rows[first : first + _ROWS])
            result[first : first + _ROWS] += np.ascontiguousarray(self.value.take(leaves).T).sum(axis=1)
        return result

    def _leaves(self, rows: Array) -> Array:
        """For each tree, the leaf that each row reaches."""
        offsets = np.arange(0, rows.size, rows.shape[1], dtype=np.int32)
        reached = np.repeat(self.roots[:, None], len(rows), axis=1)
        unfinished = np.arange(len(self.roots))
        while len(unfinished):
            nodes = reached[unfinished]
            right = rows.take(offsets + self.feature.take(nodes)) > self.threshold.take(nodes)
            reached[unfinished] = following = self.children.take(2 * nodes + right)
            unfinished = unfinished[(following != nodes).any(axis=1)]
        return reached


def _line(rows: Array, labels: Array, weights: Array) -> tuple[Array, float]:
    from sklearn.linear_model import LogisticRegression

    mean, scale = rows.mean(axis=0), np.maximum(rows.std(axis=0), 0.1)
    fitted = LogisticRegression(C=0.1, max_iter=500).fit((rows - mean) / scale, labels, weights)
    slopes = fitted.coef_[0] / scale
    return slopes, fitted.intercept_[0] - slopes @ mean


def _boosted_trees(rows: Array, labels: Array, weights: Array, recipe: Recipe) -> tuple[list[_Tree], float]:
    from sklearn.ensemble import HistGradientBoostingClassifier

    fitted = HistGradientBoostingClassifier(
        max_iter=recipe.rounds,
        learning_rate=0.07,
        max_depth=recipe.depth,
        max_features=0.3,
        max_bins=63,
        l2_regularization=1.0,
        early_stopping=False,
        random_state=_SEED,
    ).fit(rows, labels, weights)
    # scikit-learn has no public view of these trees; a test compares the copy with the original.
    columns = "feature_idx", "num_threshold", "left", "right", "is_leaf"
    trees = [
        _Tree._make([*(tree.nodes[name] for name in columns), recipe.boosted * tree.nodes["value"]])
        for [tree] in fitted._predictors
    ]
    return trees, recipe.boosted * fitted._baseline_prediction.item()


def _random_trees(rows: Array, labels: Array, weights: Array, share: float) -> list[_Tree]:
    from sklearn.ensemble import ExtraTreesClassifier

    fitted = ExtraTreesClassifier(
        _RANDOM_TREES,
        max_depth=12,
        max_leaf_nodes=150,
        min_samples_leaf=4,
        max_features=0.25,
        random_state=_SEED,
    ).fit(rows, labels, weights)
    trees = []
    for tree in (estimator.tree_ for estimator in fitted.estimators_):
        # Each leaf's odds, smoothed so that a pure one does not outvote all other trees.
        against, in_favour = tree.value[:, 0].T * tree.weighted_n_node_samples + 0.5
        value = share * np.log(in_favour / against) / _RANDOM_TREES
        left, right = tree.children_left, tree.children_right
        trees.append(_Tree(tree.feature, tree.threshold, left, right, left < 0, value))
    return trees
