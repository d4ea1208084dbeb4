"""Classifiers that scikit-learn fits, and that are stored and run as plain arrays."""

import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True, slots=True)
class Stored:
    """A dataclass of arrays."""

    def arrays(self, prefix: str) -> dict[str, Array]:
        return {f"{prefix}.{field.name}": getattr(self, field.name) for field in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], prefix: str) -> Self:
        return cls(*(arrays[f"{prefix}.{field.name}"] for field in fields(cls)))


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
