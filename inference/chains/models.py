"""The trained networks of all stages."""

from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile

from eventkb.errors import InputError
from eventkb.inference.learning.network import Network
from eventkb.inference.weights import Weights


class Models(NamedTuple):
    """Each is stored in a file of its name."""

    triggers: Network
    coreference: Network
    pairwise: Network  # the published design, kept as a baseline
    realis: Network
    subevents: Network

    def save(self, folder: Path) -> None:
        """Write one file a stage. Earlier files are replaced only once all are written."""
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as draft:
            files = _files(Path(draft))
            for network, path in zip(self, files, strict=True):
                network.save(path)
            for path in files:
                path.replace(folder / path.name)


def load_models(folder: Path | None = None) -> Models:
    """The models in a folder; by default the user's own, or else those that ship."""
    return Models(*map(_checked, _files(folder or Weights.chains.in_use())))


def _files(folder: Path) -> list[Path]:
    return [folder / f"{stage}.npz" for stage in Models._fields]


def _checked(path: Path) -> Network:
    try:
        files = path, Weights.chains.shipped / path.name
        network, shipped = (_load(file, file.stat().st_mtime_ns) for file in files)
        if len(network.inner) != len(shipped.inner):
            raise ValueError("it was trained by another version of eventkb")
    except (OSError, BadZipFile, EOFError, KeyError, TypeError, ValueError) as error:
        raise InputError(
            f"Cannot load the model {path}: {error}. Run `eventkb train chains` again, or delete its folder."
        ) from error
    return network


@lru_cache(2 * len(Models._fields))
def _load(path: Path, modified: int) -> Network:
    return Network.load(path)
