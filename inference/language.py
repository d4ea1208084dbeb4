"""spaCy's small English pipeline, fetched on first use."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING

from eventkb.downloads import conda_package

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = "en_core_web_sm"


def load_language(*, exclude: Sequence[str] = ("ner",)) -> "Language":
    """The pipeline without the named components; loaded once a process."""
    return _load(tuple(exclude))


@cache
def _load(exclude: tuple[str, ...]) -> "Language":
    import spacy

    if find_spec(MODEL):
        return spacy.load(MODEL, exclude=exclude)
    # The model is not a PyPI package, so it cannot be a dependency.
    package = conda_package(f"spacy-model-{MODEL}", "3.8.0")
    return spacy.load(package / "site-packages" / MODEL / f"{MODEL}-3.8.0", exclude=exclude)
