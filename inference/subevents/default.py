"""The default model: a link's wording and two articles' likeness first, the hierarchy above them second."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Self

import numpy as np

from eventkb.inference.learning.blend import Blend
from eventkb.inference.learning.learners import Array, Bags, WordModel, sigmoid
from eventkb.inference.subevents.base import Model, guesses_from
from eventkb.inference.subevents.context import contexts
from eventkb.inference.subevents.features import pair_features
from eventkb.inference.subevents.profiles import Profile, profile_pairs
from eventkb.inference.subevents.wording import pair_words
from eventkb.pairs import Above, Facts, Guess, Key, Pair

# Log-odds that are set, not learnt: pairs with "Part of" labels are mostly of wars, and seldom show these.
_PRIORS = {"title_named_after_parent": 4.0, "title_other_field": -5.0}


@dataclass(frozen=True, slots=True)
class Table:
    """The features and the words of pairs, a row for each order."""

    keys: list[Key]  # each row's child and parent
    names: list[str]
    rows: Array
    words: Bags

    @classmethod
    def of(cls, pairs: Sequence[Pair], profiles: Iterable[tuple[Profile, Profile]]) -> Self:
        rows: list[Array] = []
        for (_, _, forth, back), (a, b) in zip(pairs, profiles, strict=True):
            for features in pair_features(a, b, forth, back):
                rows.append(np.fromiter(features.values(), float))
        keys = [key for a, b, _, _ in pairs for key in ((a, b), (b, a))]
        words = Bags.of(bag for pair in pairs for bag in pair_words(pair))
        return cls(keys, list(features), np.array(rows), words)

    @property
    def military(self) -> set[Key]:
        return set(compress(self.keys, self.column("military")))

    def column(self, name: str) -> Array:
        return self.rows[:, self.names.index(name)]

    def probabilities(self, logits: Array) -> Array:
        return sigmoid(logits + sum(odds * self.column(name) for name, odds in _PRIORS.items()))

    def with_wording(self, logits: Array) -> Array:
        """The rows, with the word model's verdict on each and on its reverse."""
        return np.column_stack([self.rows, logits, logits.reshape(-1, 2)[:, ::-1].ravel()])


@dataclass(frozen=True)
class DefaultModel(Model):
    family = "default"

    wording: WordModel
    articles: Blend
    hierarchy: Blend

    def guess(self, pairs: Sequence[Pair], facts: Mapping[str, Facts]) -> list[Guess]:
        if not pairs:
            return []
        table = Table.of(pairs, profile_pairs(pairs, facts))
        logits = self.articles.logits(table.with_wording(self.wording.logits(table.words)[:, 0]))
        return guesses_from(pairs, table.probabilities(logits), table.military)

    def confidences(self, events: Mapping[str, Above]) -> dict[Key, float]:
        rows = dict(contexts(events))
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
