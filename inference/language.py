"""spaCy's small English pipeline, fetched on first use."""

from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from eventkb.downloads import conda_package

if TYPE_CHECKING:
    from spacy.language import Language

MODEL = "en_core_web_sm"


def stock_language(*, exclude: Sequence[str] = ()) -> "Language":
    """The pipeline as its makers ship it, without the named components."""
    import spacy

    if find_spec(MODEL):
        return spacy.load(MODEL, exclude=exclude)
    # The model is not a PyPI package, so it cannot be a dependency.
    package = conda_package(f"spacy-model-{MODEL}", "3.8.0")
    return spacy.load(package / "site-packages" / MODEL / f"{MODEL}-3.8.0", exclude=exclude)


@cache
def load_language() -> "Language":
    """The same parses sooner, and no named entities; loaded once a process."""
    from thinc.api import NumpyOps

    language = stock_language(exclude=["ner"])
    components: dict[str, Any] = dict(language.pipeline)
    by_openblas = NumpyOps(use_blis=False)
    for layer in components["tok2vec"].model.walk():
        layer.ops = by_openblas
    known_lemmas = components["lemmatizer"].lookups.get_table("lemma_index")
    for part_of_speech, lemmas in known_lemmas.items():
        known_lemmas[part_of_speech] = frozenset(lemmas)  # stored as lists, which each new word would scan
    return language
