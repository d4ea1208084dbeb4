"""The default model: a link's wording and two articles' likeness first, the hierarchy above them second."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from eventkb.inference.learning.blend import Blend
from eventkb.inference.learning.learners import Array, Bags, WordModel, sigmoid
from eventkb.inference.subevents.base import Model
from eventkb.inference.subevents.context import context_rows
from eventkb.inference.subevents.features import pair_features
from eventkb.inference.subevents.profiles import Profile, profile_pairs
from eventkb.inference.subevents.wording import pair_words
from eventkb.pairs import Above, Facts, Key, Pair


@dataclass(frozen=True, slots=True)
class Table:
    """The features and the words of pairs, a row for each order."""

    names: list[str]
    rows: Array
    words: Bags

    @classmethod
    def of(cls, pairs: Sequence[Pair], profiles: Iterable[tuple[Profile, Profile]]) -> Self:
        rows: list[Array] = []
        for (_, _, forth, back), (a, b) in zip(pairs, profiles, strict=True):
            for features in (pair_features(a, b, forth, back), pair_features(b, a, back, forth)):
                rows.append(np.fromiter(features.values(), float))
        return cls(list(features), np.array(rows), Bags.of(bag for pair in pairs for bag in pair_words(pair)))

    def with_wording(self, logits: Array) -> Array:
        """The rows, with the word model's verdict on each and on its reverse."""
        return np.column_stack([self.rows, logits, logits.reshape(-1, 2)[:, ::-1].ravel()])


@dataclass(frozen=True)
class DefaultModel(Model):
    family = "default"

    wording: WordModel
    articles: Blend
    hierarchy: Blend

    def probabilities(self, pairs: Sequence[Pair], facts: Mapping[str, Facts]) -> Array:
        table = Table.of(pairs, profile_pairs(pairs, facts))
        return sigmoid(self.articles.logits(table.with_wording(self.wording.logits(table.words)[:, 0])))

    def confidences(self, events: Mapping[str, Above]) -> dict[Key, float]:
        rows = dict(context_rows(events))
        if not rows:
            return {}
        probabilities = sigmoid(self.hierarchy.logits(np.array(list(rows.values()))))
        return dict(zip(rows, probabilities.round(3).tolist(), strict=True))

    def arrays(self) -> dict[str, Array]:
        parts = {"wording": self.wording, "articles": self.articles, "hierarchy": self.hierarchy}
        return {key: array for name, part in parts.items() for key, array in part.arrays(name).items()}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        blends = (Blend.from_arrays(arrays, name) for name in ("articles", "hierarchy"))
        return cls(WordModel.from_arrays(arrays, "wording"), *blends)
