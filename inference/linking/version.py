"""Which linker and story model are in use. Imports nothing heavy, since `infer` asks on every run."""

import zlib
from pathlib import Path

from eventkb.folders import home_folder

SHIPPED = Path(__file__).with_name("data") / "stories.json"

_RULES = 1  # raise it with any change to keys, links or signatures, so that stored ones are made again


def own_file() -> Path:
    """Where `train stories` writes by default."""
    return home_folder() / "models" / SHIPPED.name


def model_file() -> Path:
    """The user's own story model, or else the one that ships."""
    return own_file() if own_file().is_file() else SHIPPED


def linking_version() -> str:
    return f"{_RULES}-{zlib.crc32(model_file().read_bytes()):x}"
