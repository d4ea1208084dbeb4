"""Which link and story models are in use. Imports nothing heavy, since `infer` asks on every run."""

import zlib
from pathlib import Path

from eventkb.folders import home_folder

LINKS, STORIES = "links.npz", "stories.json"

_RULES = 2  # raise it with any change to keys, features or signatures, so that stored ones are made again


def own_file(name: str, home: Path | None = None) -> Path:
    """Where `train` writes by default."""
    return (home or home_folder()) / "models" / name


def model_file(name: str, home: Path | None = None) -> Path:
    """The home's own model, or else the one that ships."""
    own = own_file(name, home)
    return own if own.is_file() else Path(__file__).with_name("data") / name


def linking_version(home: Path | None) -> str:
    checksums = (f"{zlib.crc32(model_file(name, home).read_bytes()):x}" for name in (LINKS, STORIES))
    return "-".join([str(_RULES), *checksums])
