"""The two classifiers behind links, which turn a candidate's features into a probability."""

from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from eventkb.drafts import draft_of
from eventkb.errors import InputError
from eventkb.inference.learning.blend import Blend
from eventkb.inference.learning.learners import Array, sigmoid

Features = dict[str, float]


class Scorers(NamedTuple):
    named: Blend  # for the features of `named.describe`
    described: Blend  # for those of `CentralChain.describe`

    @classmethod
    def load(cls, path: Path) -> "Scorers":
        try:
            with np.load(path, allow_pickle=False) as arrays:
                return cls(*(Blend.from_arrays(arrays, name) for name in cls._fields))
        except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile) as error:
            raise InputError(
                f"{path} is not a link model. Delete it, or run `train linking` again."
            ) from error

    def save(self, path: Path) -> None:
        with draft_of(path) as draft, draft.open("wb") as file:
            arrays = self.named.arrays("named") | self.described.arrays("described")
            np.savez_compressed(file, allow_pickle=False, **arrays)


def probabilities(scorer: Blend, described: Collection[Features]) -> list[float]:
    return sigmoid(scorer.logits(as_rows(described))).tolist() if described else []


def as_rows(described: Collection[Features]) -> Array:
    return np.array([list(features.values()) for features in described], float)
