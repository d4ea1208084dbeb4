"""Where models are kept: two ship with eventkb, and a knowledge base may have one of its own."""

import zlib
from pathlib import Path

from eventkb import KnowledgeBase
from eventkb.folders import home_folder
from eventkb.inference.subevents.options import Family
from eventkb.server.local import LocalServer

FORMAT = 2  # raise it when features or priors change: older weights and guesses then mean something else


def shipped_file(family: Family) -> Path:
    return Path(__file__).parent / "data" / f"{family}.npz"


def own_file(kb: KnowledgeBase) -> Path:
    home = kb.db.server.home if isinstance(kb.db.server, LocalServer) else home_folder()
    return home / "models" / "subevents.npz"


def file_in_use(kb: KnowledgeBase, family: Family | None = None) -> Path:
    """The shipped model of that family if one is named; else the user's own, if they have trained one."""
    own = own_file(kb)
    return own if family is None and own.exists() else shipped_file(family or Family.default)


def model_name(file: Path) -> str:
    """What predictions record as their `model`, such as `default-5f1c09aa`."""
    origin = file.stem if file in map(shipped_file, Family) else "own"
    return f"{origin}-{zlib.crc32(file.read_bytes(), FORMAT):08x}"
