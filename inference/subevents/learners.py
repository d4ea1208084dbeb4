"""Classifiers that scikit-learn fits, and that are stored and run as plain arrays."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_ROWS = 2000  # at once through the trees
_SEED = 0


@dataclass(frozen=True, slots=True)
class Stored:
    """A dataclass of arrays."""

    def arrays(self, prefix: str) -> dict[str, Array]:
        return {f"{prefix}.{field.name}": getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], prefix: str) -> Self:
        return cls(*(arrays[f"{prefix}.{field.name}"] for field in fields(cls)))


@dataclass(frozen=True, slots=True)
class Blend(Stored):
    """Boosted trees, which find interactions, averaged with a logistic regression, which extrapolates."""

    weights: Array
    bias: Array
    roots: Array
    feature: Array  # this and the rest: one entry a node of any tree
    threshold: Array
    children: Array  # left and right; a leaf is its own child
    value: Array

    @classmethod
    def fit(
        cls,
        rows: Array,
        labels: Array,
        weights: Array,
        *,
        trends: Sequence[int],
        trees: int,
        depth: int,
        linear: float,
    ) -> Self:
        """`trends` has 1 or -1 for each column that may only raise or lower the trees' answer, else 0."""
        from sklearn.ensemble import HistGradientBoostingClassifier
        from sklearn.linear_model import LogisticRegression

        mean, scale = rows.mean(axis=0), np.maximum(rows.std(axis=0), 0.1)
        regression = LogisticRegression(C=0.1, max_iter=500).fit((rows - mean) / scale, labels, weights)
        slopes = regression.coef_[0] / scale
        boosting = HistGradientBoostingClassifier(
            max_iter=trees,
            learning_rate=0.07,
            max_depth=depth,
            max_features=0.3,
            max_bins=63,
            l2_regularization=1.0,
            monotonic_cst=list(trends),
            early_stopping=False,
            random_state=_SEED,
        ).fit(rows, labels, weights)
        # scikit-learn has no public view of these trees; a test compares the copy with the original.
        tables = [predictor.nodes for [predictor] in boosting._predictors]
        sizes = [len(table) for table in tables]
        roots = np.cumsum([0, *sizes[:-1]])
        nodes = np.concatenate(tables)
        children = np.stack([nodes["left"], nodes["right"]], axis=1) + np.repeat(roots, sizes)[:, None]
        leaves = np.flatnonzero(nodes["is_leaf"])
        children[leaves] = leaves[:, None]
        bias = (
            linear * (regression.intercept_[0] - slopes @ mean)
            + (1 - linear) * boosting._baseline_prediction.item()
        )
        return cls(
            linear * slopes,
            np.array(bias),
            roots,
            nodes["feature_idx"].astype(np.int32),
            nodes["num_threshold"],
            children.astype(np.int32),
            (1 - linear) * nodes["value"],
        )

    @classmethod
    def passing_on(cls, column: int, *, width: int) -> Self:
        """A blend whose answer is one of its columns."""
        none = np.zeros(0, dtype=np.int32)
        return cls(np.eye(width)[column], np.array(0.0), none, none, none, none, none)

    def logits(self, rows: Array) -> Array:
        # Not a matrix product, whose last digits depend on how many rows come together.
        result: Array = (rows * self.weights).sum(axis=1) + self.bias
        children = self.children.ravel()
        for first in range(0, len(rows), _ROWS):
            batch = rows[first : first + _ROWS]
            cells, offsets = batch.ravel(), np.arange(0, batch.size, batch.shape[1])[:, None]
            nodes, previous = np.tile(self.roots, (len(batch), 1)), None
            while previous is None or not np.array_equal(nodes, previous):
                right = cells.take(offsets + self.feature.take(nodes)) > self.threshold.take(nodes)
                nodes, previous = children.take(2 * nodes + right), nodes
            result[first : first + _ROWS] += self.value.take(nodes).sum(axis=1)
        return result


@dataclass(frozen=True, slots=True)
class Bags:
    """Sets of words, each word as its checksum."""

    words: Array
    rows: Array  # the set that each word is in
    size: int

    @classmethod
    def of(cls, bags: Iterable[Iterable[str]]) -> Self:
        hashed = [sorted({zlib.crc32(word.encode()) for word in bag}) for bag in bags]
        words = np.array([word for bag in hashed for word in bag], dtype=np.uint32)
        return cls(
            words, np.repeat(np.arange(len(hashed)), np.array([len(bag) for bag in hashed], int)), len(hashed)
        )


@dataclass(frozen=True, slots=True)
class WordModel(Stored):
    """A logistic regression on sets of words."""

    vocabulary: Array  # sorted checksums
    weights: Array  # a row a word; a column a class, or one column for two classes
    bias: Array

    @classmethod
    def fit(cls, bags: Bags, labels: Array, weights: Array, *, strength: float, min_count: int) -> Self:
        """Sets of weight 0 play no part. A word counts if it is in `min_count` of the others."""
        from scipy.sparse import csr_array
        from sklearn.linear_model import LogisticRegression

        used = weights > 0
        words, counts = np.unique(bags.words[used[bags.rows]], return_counts=True)
        vocabulary = words[counts >= min(min_count, counts.max())]
        rows, columns = _known(vocabulary, bags)
        matrix = csr_array((np.ones(len(rows)), (rows, columns)), shape=(bags.size, len(vocabulary)))
        fitted = LogisticRegression(C=strength, max_iter=500).fit(matrix[used], labels[used], weights[used])
        return cls(vocabulary, fitted.coef_.T.astype(np.float32), fitted.intercept_)

    def logits(self, bags: Bags) -> Array:
        rows, columns = _known(self.vocabulary, bags)
        sums = [np.bincount(rows, weights[columns], minlength=bags.size) for weights in self.weights.T]
        result: Array = np.stack(sums, axis=1) + self.bias
        return result


def sigmoid(logits: Array) -> Array:
    """Never quite 0 or 1, which are for what is stated."""
    result: Array = np.clip(0.5 + 0.5 * np.tanh(logits / 2), 0.001, 0.999)
    return result


def _known(vocabulary: Array, bags: Bags) -> tuple[Array, Array]:
    columns = np.minimum(np.searchsorted(vocabulary, bags.words), len(vocabulary) - 1)
    known = vocabulary[columns] == bags.words
    return bags.rows[known], columns[known]
