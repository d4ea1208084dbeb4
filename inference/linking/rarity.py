"""Stands in for inverse document frequency, so that nothing depends on what else the graph holds."""

import math
from collections.abc import Container, Iterable
from functools import lru_cache

from eventkb.inference.encoder import word_pieces
from eventkb.inference.linking.words import Word

Rarities = dict[str, float]

UNCOMMON, RARE = 5, 7.5  # between "Canada" and "Iran", and between "Nevada" and "Tucson"
_RAREST = 8.8
_FIRST_WORD_PIECE = 1990  # the encoder's vocabulary lists words by frequency from here on


@lru_cache(100_000)
def rarity_of(word: str) -> float:
    """By Zipf's law, the logarithm of a word's rank."""
    pieces = word_pieces(word.lower())
    return math.log(max(pieces[0] - _FIRST_WORD_PIECE, 10) / 10) + 0.5 if len(pieces) == 1 else _RAREST


def rarities(found: Iterable[Word]) -> Rarities:
    """The stem of each content word, with its rarity."""
    return {word.stem: rarity_of(word.text) for word in found if word.stem}


def share(wanted: Rarities, found: Container[str]) -> float:
    """The share of some words that are found, each weighed by its rarity."""
    return sum(rarity for word, rarity in wanted.items() if word in found) / (sum(wanted.values()) + 1)
