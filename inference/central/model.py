"""All trained weights of the central-event methods, in one file of plain arrays."""

from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from eventkb.drafts import draft_of
from eventkb.errors import InputError
from eventkb.inference.central.ranker import Ranker
from eventkb.inference.central.reader import Reader
from eventkb.inference.central.regression import Regressions
from eventkb.inference.central.scorer import Scorer
from eventkb.inference.learning.network import Network
from eventkb.inference.weights import Weights


class Model(NamedTuple):
    """The default method's ranker and the two published regressions."""

    ranker: Ranker
    regressions: Regressions

    def save(self, path: Path) -> None:
        """Write the model. An earlier file is replaced only once the new one is whole."""
        ranker = self.ranker
        arrays = self.regressions.arrays("regressions") | ranker.membership.arrays("membership.")
        arrays |= ranker.salience.arrays("salience") | ranker.links.arrays("links")
        arrays["reader"] = np.frombuffer(ranker.reader.network, np.uint8)
        with draft_of(path) as draft, draft.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)  # not compressed: every worker loads it


def load_model(path: Path | None = None) -> Model:
    """The model in a file; by default the user's own, or else the one that ships."""
    path = path or Weights.central.in_use()
    try:
        return _load(path, path.stat().st_mtime_ns)
    except (OSError, BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"Cannot load the model {path}: {error}. Delete it, or run `eventkb train central` again."
        ) from error


@lru_cache(2)
def _load(path: Path, modified: int) -> Model:
    with np.load(path, allow_pickle=False) as arrays:
        ranker = Ranker(
            salience=Scorer.from_arrays(arrays, "salience"),
            links=Scorer.from_arrays(arrays, "links"),
            membership=Network.from_arrays(arrays, "membership."),
            reader=Reader(arrays["reader"].tobytes()),
        )
        return Model(ranker, Regressions.from_arrays(arrays, "regressions"))
