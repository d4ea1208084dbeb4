"""Which event words can name one occurrence. The encoder hardly relates "quits" to "resignation"."""

from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from eventkb.inference.encoder import Floats

# The parser often takes a headline's verb for a noun or a name, and then leaves it inflected.
_ENDINGS = "", "s", "ing", "ed", "d"


class Kinship(NamedTuple):
    """One row a word."""

    groups: Floats  # 1 for each group of synonyms that it is in
    families: Floats  # likewise for each family of groups
    general: NDArray[np.bool_]  # whether it is a general word, such as "incident"
    synonyms: NDArray[np.bool_]  # word by word
    covers: NDArray[np.bool_]  # word by word: the first is a general word that can stand for the second


class _Lexicon(NamedTuple):
    groups: list[frozenset[str]]
    family_of_group: Floats  # one-hot
    general: list[frozenset[str]]  # one set a family


def kinship(lemmas: Sequence[str]) -> Kinship:
    """How these words are related. There must be at least one."""
    groups, general = map(np.array, zip(*map(_look_up, lemmas), strict=True))
    families = np.minimum(groups @ _lexicon().family_of_group, 1)
    return Kinship(groups, families, general.max(axis=1) > 0, groups @ groups.T > 0, general @ families.T > 0)


@lru_cache(20_000)
def _look_up(lemma: str) -> tuple[Floats, Floats]:
    lexicon = _lexicon()
    for ending in _ENDINGS:
        word = lemma.removesuffix(ending)
        if any(groups := [word in group for group in lexicon.groups]):
            break
    return np.array(groups, np.float32), np.array([lemma in words for words in lexicon.general], np.float32)


@cache
def _lexicon() -> _Lexicon:
    groups, family_of_group = [], []
    general: list[frozenset[str]] = []
    for line in files(__package__).joinpath("data/synonyms.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            general.append(frozenset(line.split()[1:]))
        elif line and not line.startswith("#"):
            groups.append(frozenset(line.split()))
            family_of_group.append(len(general) - 1)
    return _Lexicon(groups, np.eye(len(general), dtype=np.float32)[family_of_group], general)
