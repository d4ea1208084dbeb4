"""All trained weights of the central-event methods, in one file of plain arrays."""

from dataclasses import asdict
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

import numpy as np

from eventkb.errors import InputError
from eventkb.inference.central.ranker import Ranker
from eventkb.inference.central.regression import Regressions
from eventkb.inference.central.version import model_file
from eventkb.inference.chains.network import Network


class Model(NamedTuple):
    """The default method's networks and the two published regressions."""

    ranker: Ranker
    regressions: Regressions

    def save(self, path: Path) -> None:
        """Write the model. An earlier file is replaced only once the new one is whole."""
        arrays = {f"regressions.{name}": array for name, array in asdict(self.regressions).items()}
        for part, network in asdict(self.ranker).items():
            arrays |= {f"{part}.{name}": array.astype(np.float16) for name, array in network.items()}
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_name(f".{path.name}.npz")
        np.savez_compressed(draft, allow_pickle=False, **arrays)
        draft.replace(path)


def load_model(path: Path | None = None) -> Model:
    """The model in a file; by default the user's own, or else the one that ships."""
    path = path or model_file()
    try:
        return _load(path, path.stat().st_mtime_ns)
    except (OSError, BadZipFile, EOFError, TypeError, ValueError) as error:
        raise InputError(
            f"Cannot load the model {path}: {error}. Delete it, or run `eventkb train central` again."
        ) from error


@lru_cache(2)
def _load(path: Path, modified: int) -> Model:
    with np.load(path, allow_pickle=False) as arrays:

        def part(name: str) -> dict[str, np.ndarray]:
            return {key.partition(".")[2]: arrays[key] for key in arrays if key.startswith(f"{name}.")}

        def network(name: str) -> Network:
            return Network(**{key: array.astype(np.float32) for key, array in part(name).items()})

        ranker = Ranker(salience=network("salience"), links=network("links"), naming=network("naming"))
        return Model(ranker, Regressions(**part("regressions")))
