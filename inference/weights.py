"""Which trained models are in use: a home's own, or else those that ship.

Imports nothing heavy, since `infer` asks on every run.
"""

import zlib
from enum import Enum
from functools import lru_cache
from pathlib import Path

from eventkb.folders import home_folder


class Weights(Enum):
    """A model's file or folder: its name among a home's models, and its place in the package."""

    subevents = "subevents.npz", "subevents/data/default.npz"
    chains = "chains", "chains/data"
    central = "central.npz", "central/data/central.npz"
    links = "links.npz", "linking/data/links.npz"
    stories = "stories.json", "linking/data/stories.json"

    @property
    def shipped(self) -> Path:
        return Path(__file__).parent / self.value[1]

    def own(self, home: Path | None = None) -> Path:
        """Where `train` writes by default. Without `home`, that of the command line serves."""
        return (home or home_folder()) / "models" / self.value[0]

    def in_use(self, home: Path | None = None) -> Path:
        return own if _files(own := self.own(home)) else self.shipped


def fingerprint(*models: Path, revision: int = 0) -> str:
    """A name that changes with these models, and with the `revision` of the code that reads them."""
    checksums = [_checksum(file, file.stat().st_mtime_ns) for model in models for file in _files(model)]
    return f"{zlib.crc32(repr(checksums).encode(), revision):08x}"


def news_version(home: Path | None = None) -> str:
    """Of all weights between raw text and central events."""
    return fingerprint(Weights.chains.in_use(home), Weights.central.in_use(home))


def _files(model: Path) -> list[Path]:
    return [model] if model.is_file() else sorted(model.glob("*.npz"))


@lru_cache(50)
def _checksum(file: Path, modified: int) -> int:
    return zlib.crc32(file.read_bytes())
