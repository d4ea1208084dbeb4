"""A classifier with one hidden layer over real values and hashed categories."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import NamedTuple, Self
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.special import softmax

from eventkb.inference.encoder import Floats
from eventkb.inference.learning.learners import Array

Codes = NDArray[np.int64]

_COLUMN_STRIDE = 7919  # a prime, so that one value lands in another bucket in each column
_BATCH = 256
_LEARNING_RATE = 2e-3


class Features(NamedTuple):
    """One row an example."""

    values: Floats
    categories: Codes
    # Further values that many examples share: a table, and each example's row in it.
    shared: tuple[tuple[Floats, NDArray[np.intp]], ...] = ()

    @staticmethod
    def join(parts: Sequence["Features"]) -> "Features":
        """The rows of all the parts, with the shared values written out."""
        values = [np.hstack([part.values, *(table[rows] for table, rows in part.shared)]) for part in parts]
        return Features(np.concatenate(values), np.concatenate([part.categories for part in parts]))


def codes(names: Sequence[str]) -> Codes:
    """A stable number for each name."""
    return np.array([crc32(name.encode(errors="replace")) for name in names], np.int64)


class Recipe(NamedTuple):
    """How a network is trained."""

    hidden: int
    buckets: int
    epochs: int
    dropout: float  # of inputs and hidden units
    decay: float = 0.05
    members: int = 1  # networks trained apart, whose scores are averaged


@dataclass(frozen=True)
class Network:
    """Class probabilities from `Features`."""

    inner: Floats  # values x hidden
    table: Floats  # buckets x hidden
    inner_bias: Floats
    outer: Floats  # hidden x classes
    outer_bias: Floats

    def predict(self, features: Features) -> Floats:
        """One row of probabilities an example."""
        done = features.values.shape[1]
        hidden = features.values @ self.inner[:done]
        for table, rows in features.shared:
            hidden += (table @ self.inner[done : done + table.shape[1]]).take(rows, axis=0)
            done += table.shape[1]
        hidden += _one_hot(features.categories, len(self.table)) @ self.table
        # max(hidden + bias, 0) is max(hidden, -bias) + bias, which spares a pass over the largest array.
        np.maximum(hidden, -self.inner_bias, out=hidden)
        logits = self.outer.T @ hidden.T + (self.inner_bias @ self.outer + self.outer_bias)[:, None]
        probabilities: Floats = softmax(logits, axis=0).T
        return probabilities

    def arrays(self, prefix: str = "") -> dict[str, Array]:
        """The weights in half precision."""
        return {prefix + name: array.astype(np.float16) for name, array in vars(self).items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array], prefix: str = "") -> Self:
        """The reverse of `arrays`."""
        return cls(*(arrays[prefix + field.name].astype(np.float32) for field in fields(cls)))

    def save(self, path: Path) -> None:
        """Write the weights as plain arrays."""
        np.savez_compressed(path, allow_pickle=False, **self.arrays())

    @classmethod
    def load(cls, path: Path) -> Self:
        """Read what `save` wrote."""
        with np.load(path, allow_pickle=False) as arrays:
            return cls.from_arrays(arrays)


class Rows(NamedTuple):
    """Weighted training examples."""

    features: Features
    labels: Codes
    weights: Floats


def rows_of(features: Features, labels: Array, weights: Array | float = 1) -> Rows:
    """Examples from labels of any whole type, with a weight each or one for all."""
    return Rows(features, labels.astype(np.int64), np.full(len(labels), weights, np.float32))


def fit_rows(rows: Iterable[Rows], classes: int, recipe: Recipe) -> Network:
    """One network from the rows of many texts."""
    features, labels, weights = zip(*rows, strict=True)
    joined = Features.join(features)
    del features
    return fit(joined, np.concatenate(labels), np.concatenate(weights), classes=classes, recipe=recipe)


def fit(features: Features, labels: Codes, weights: Floats, *, classes: int, recipe: Recipe) -> Network:
    """Train on weighted examples, with fixed seeds."""
    mean, spread = features.values.mean(axis=0), np.maximum(features.values.std(axis=0), 0.1)
    scaled = Features((features.values - mean) / spread, features.categories)
    targets = np.eye(classes, dtype=np.float32)[labels]
    members = [
        _fit_one(scaled, targets, weights / weights.mean(), recipe, seed) for seed in range(recipe.members)
    ]
    # Side by side, the members are one wider network; the scaling folds into its first layer.
    inner = np.hstack([member.inner for member in members]) / spread[:, None]
    return Network(
        inner=inner,
        table=np.hstack([member.table for member in members]),
        inner_bias=np.hstack([member.inner_bias for member in members]) - mean @ inner,
        outer=np.vstack([member.outer for member in members]) / np.float32(len(members)),
        outer_bias=np.mean([member.outer_bias for member in members], axis=0),
    )


def _fit_one(features: Features, targets: Floats, weights: Floats, recipe: Recipe, seed: int) -> Network:
    """AdamW on the cross-entropy, with dropout and a learning rate that falls to zero."""
    random = np.random.default_rng(seed)
    count, width = features.values.shape

    def initial(rows: int, columns: int) -> Floats:
        return random.standard_normal((rows, columns), np.float32) * np.float32(0.5 / rows**0.5)

    def kept(shape: tuple[int, ...]) -> Floats:
        keep = random.integers(256, size=shape, dtype=np.uint8) >= 256 * recipe.dropout
        return keep * np.float32(1 / (1 - recipe.dropout))

    net = Network(
        inner=initial(width, recipe.hidden),
        table=np.zeros((recipe.buckets, recipe.hidden), np.float32),
        inner_bias=np.zeros(recipe.hidden, np.float32),
        outer=initial(recipe.hidden, targets.shape[1]),
        outer_bias=np.log((weights @ targets + 1) / count),
    )
    parameters = list(vars(net).values())
    moments = [(np.zeros_like(array), np.zeros_like(array)) for array in parameters]
    batches = [
        rows
        for _ in range(recipe.epochs)
        for rows in np.array_split(random.permutation(count), -(-count // _BATCH))
    ]
    for done, rows in enumerate(batches):
        values = features.values[rows] * kept((len(rows), width))
        categories = _one_hot(features.categories[rows], recipe.buckets)
        categories.data *= kept(categories.data.shape)
        summed = values @ net.inner + categories @ net.table + net.inner_bias
        gate = (summed > 0) * kept(summed.shape)
        hidden = summed * gate
        error = softmax(hidden @ net.outer + net.outer_bias, axis=1) - targets[rows]
        error *= weights[rows, None] / len(rows)
        back = (error @ net.outer.T) * gate
        gradients = [
            values.T @ back,
            categories.T @ back,
            back.sum(axis=0),
            hidden.T @ error,
            error.sum(axis=0),
        ]
        rate = _LEARNING_RATE * min((done + 1) / 30, 1 - done / len(batches))
        for array, gradient, (first, second) in zip(parameters, gradients, moments, strict=True):
            first += 0.1 * (gradient - first)
            # The constant keeps idle rows from decaying into subnormal numbers, which are slow.
            first += 1e-20
            second += 0.01 * (gradient * gradient + 1e-14 - second)
            array -= rate * (first / np.sqrt(second) + recipe.decay * array)
    return net


def _one_hot(categories: Codes, buckets: int) -> csr_array:
    rows, columns = categories.shape
    indexes = (categories + np.arange(columns) * _COLUMN_STRIDE) % buckets
    ones = np.ones(rows * columns, np.float32)
    return csr_array((ones, indexes.ravel(), np.arange(rows + 1) * columns), shape=(rows, buckets))
