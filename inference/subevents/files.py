"""Which of the two shipped models, or a knowledge base's own, is in use, and what it is called."""

from pathlib import Path

from eventkb.inference.subevents.options import Family
from eventkb.inference.weights import Weights, fingerprint

FORMAT = 2  # raise it when features or priors change: older weights and guesses then mean something else


def shipped_file(family: Family) -> Path:
    return Weights.subevents.shipped.with_stem(family)


def model_name(file: Path) -> str:
    """What predictions record as their `model`, such as `default-5f1c09aa`."""
    origin = file.stem if file in map(shipped_file, Family) else "own"
    return f"{origin}-{fingerprint(file, revision=FORMAT)}"
