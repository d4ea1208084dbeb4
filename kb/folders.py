"""Where eventkb keeps its files."""

import os
from pathlib import Path

import platformdirs


def home_folder() -> Path:
    """The folder of the local knowledge base and its server."""
    return _folder("EVENTKB_HOME", platformdirs.user_data_path("eventkb", appauthor=False))


def cache_folder() -> Path:
    """The folder of the downloads that all homes share."""
    return _folder("EVENTKB_CACHE", platformdirs.user_cache_path("eventkb", appauthor=False))


def demo_folder() -> Path:
    """The demo's own home."""
    return home_folder() / "demo"


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().resolve()
