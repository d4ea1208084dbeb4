"""All trained weights of the central-event methods, in one file of plain arrays."""

from dataclasses import fields
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from eventkb.errors import InputError
from eventkb.inference.central.ranker import Ranker
from eventkb.inference.central.regression import Regressions
from eventkb.inference.central.scorer import Scorer
from eventkb.inference.central.version import model_file
from eventkb.inference.learning.blend import Blend
from eventkb.inference.learning.network import Network


class Model(NamedTuple):
    """The default method's ranker and the two published regressions."""

    ranker: Ranker
    regressions: Regressions

    def save(self, path: Path) -> None:
        """Write the model. An earlier file is replaced only once the new one is whole."""
        salience, links = self.ranker.salience, self.ranker.links
        networks = {"salience": salience.network, "links": links.network, "naming": self.ranker.naming}
        arrays = self.regressions.arrays("regressions")
        arrays |= salience.trees.arrays("salience-trees") | links.trees.arrays("links-trees")
        for part, network in networks.items():
            arrays |= {f"{part}.{name}": array.astype(np.float16) for name, array in vars(network).items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.npz")
        np.savez_compressed(draft, allow_pickle=False, **arrays)
        draft.replace(path)


def load_model(path: Path | None = None) -> Model:
    """The model in a file; by default the user's own, or else the one that ships."""
    path = path or model_file()
    try:
        return _load(path, path.stat().st_mtime_ns)
    except (OSError, BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"Cannot load the model {path}: {error}. Delete it, or run `eventkb train central` again."
        ) from error


@lru_cache(2)
def _load(path: Path, modified: int) -> Model:
    with np.load(path, allow_pickle=False) as arrays:

        def network(part: str) -> Network:
            return Network(*(arrays[f"{part}.{field.name}"].astype(np.float32) for field in fields(Network)))

        def scorer(part: str) -> Scorer:
            return Scorer(network=network(part), trees=Blend.from_arrays(arrays, f"{part}-trees"))

        ranker = Ranker(salience=scorer("salience"), links=scorer("links"), naming=network("naming"))
        return Model(ranker, Regressions.from_arrays(arrays, "regressions"))
