"""Which weights are in use. Imports nothing heavy, since `infer` asks on every run."""

from hashlib import sha256
from pathlib import Path

from eventkb.folders import home_folder
from eventkb.inference.chains.weights import weight_files

SHIPPED = Path(__file__).with_name("data") / "central.npz"


def own_file() -> Path:
    """Where `train central` writes by default."""
    return home_folder() / "models" / SHIPPED.name


def model_file() -> Path:
    """The user's own model, or else the one that ships."""
    return own_file() if own_file().is_file() else SHIPPED


def model_version() -> str:
    """A name that changes with any weights between raw text and central events."""
    digest = sha256()
    for path in filter(Path.is_file, (*weight_files(), model_file())):
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
