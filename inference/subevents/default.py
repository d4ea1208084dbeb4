"""The default model: a link's wording and two articles' likeness first, the hierarchy around them second."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from eventkb.inference.subevents.base import Model, both_ways
from eventkb.inference.subevents.context import context_rows
from eventkb.inference.subevents.features import pair_features
from eventkb.inference.subevents.learners import Array, Bags, Blend, WordModel, sigmoid
from eventkb.inference.subevents.profiles import profile_of
from eventkb.inference.subevents.wording import pair_words
from eventkb.pairs import Above, Facts, Key, Pair

# The features of a pair that the second step sees again.
CARRIED = ("dates_inside", "dates_ratio", "up_count", "down_count", "up_lead", "size_ratio")


@dataclass(frozen=True, slots=True)
class Table:
    """The features and the words of pairs, two rows each."""

    names: list[str]
    rows: Array
    words: Bags

    @classmethod
    def of(cls, pairs: Sequence[Pair], facts: Mapping[str, Facts]) -> Self:
        profiles = {
            title: profile_of(facts[title]) for title in {title for pair in pairs for title in pair[:2]}
        }
        features = [pair_features(profiles[a], profiles[b], up, down) for a, b, up, down in both_ways(pairs)]
        rows = np.array([list(row.values()) for row in features], dtype=float)
        return cls(list(features[0]), rows, Bags.of(bag for pair in pairs for bag in pair_words(pair)))

    def with_wording(self, logits: Array) -> Array:
        """The rows, with the word model's verdict on each and on its reverse."""
        return np.column_stack([self.rows, logits, logits.reshape(-1, 2)[:, ::-1].ravel()])

    def clues(self, logits: Array) -> Array:
        carried = self.rows[:, [self.names.index(name) for name in CARRIED]]
        # Capped below 1, which stands for a stated edge.
        return np.column_stack([np.minimum(sigmoid(logits), 0.999), logits, carried])


@dataclass(frozen=True)
class DefaultModel(Model):
    family = "default"

    wording: WordModel
    articles: Blend
    hierarchy: Blend

    def clues(self, pairs: Sequence[Pair], facts: Mapping[str, Facts]) -> Array:
        table = Table.of(pairs, facts)
        return table.clues(self.articles.logits(table.with_wording(self.wording.logits(table.words)[:, 0])))

    def confidences(self, events: Mapping[str, Above]) -> dict[Key, float]:
        rows = dict(context_rows(events))
        if not rows:
            return {}
        probabilities = sigmoid(self.hierarchy.logits(np.array(list(rows.values()))))
        return dict(zip(rows, np.minimum(probabilities, 0.999).round(3).tolist(), strict=True))

    def arrays(self) -> dict[str, Array]:
        return (
            self.wording.arrays("wording")
            | self.articles.arrays("articles")
            | self.hierarchy.arrays("hierarchy")
        )

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        blends = (Blend.from_arrays(arrays, name) for name in ("articles", "hierarchy"))
        return cls(WordModel.from_arrays(arrays, "wording"), *blends)
