"""The trained networks of all stages."""

from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import BadZipFile

from eventkb.errors import InputError
from eventkb.inference.chains.network import Network
from eventkb.inference.chains.weights import weight_files


class Models(NamedTuple):
    """In the order of `weights.STAGES`."""

    triggers: Network
    coreference: Network
    pairwise: Network  # the published design, kept as a baseline
    realis: Network
    subevents: Network

    def save(self, folder: Path) -> None:
        """Write one file a stage. Earlier files are replaced only once all are written."""
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as draft:
            files = weight_files(Path(draft))
            for network, path in zip(self, files, strict=True):
                network.save(path)
            for path in files:
                path.replace(folder / path.name)


def load_models(folder: Path | None = None) -> Models:
    """The models in a folder; by default the user's own, or else those that ship."""
    networks = []
    for path in weight_files(folder):
        try:
            networks.append(_load(path, path.stat().st_mtime_ns))
        except (OSError, BadZipFile, EOFError, TypeError, ValueError) as error:
            raise InputError(
                f"Cannot load the model {path}: {error}. Train it again with `eventkb train chains`."
            ) from error
    return Models(*networks)


@lru_cache(2 * len(Models._fields))
def _load(path: Path, modified: int) -> Network:
    return Network.load(path)
