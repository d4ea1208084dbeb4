"""The words around a link, as features of a linear model."""

import re

from eventkb.event_names import kind_of_noun
from eventkb.pages import LEAD_SECTION
from eventkb.pairs import Pair, PlacedLink

_TOKEN = re.compile(r"[^\W_]+|[,;:()]")
_REACH = 80  # characters
_ARTICLES = frozenset(("the", "a", "an"))


def pair_words(pair: Pair) -> tuple[list[str], list[str]]:
    """The words for "a is part of b", and those for the reverse."""
    of_a, of_b = (
        {word for link in links for word in link_words(link)} for links in (pair.a_to_b, pair.b_to_a)
    )
    return _marked(of_a, of_b), _marked(of_b, of_a)


def _marked(up: set[str], down: set[str]) -> list[str]:
    return [f"up {word}" for word in up] + [f"down {word}" for word in down]


def link_words(link: PlacedLink) -> list[str]:
    """Names, numbers and event nouns give way to their class, so that what is learnt carries to other subjects."""
    before = _tokens(link.sentence[max(0, link.start - _REACH) : link.start])[::-1]
    after = _tokens(link.sentence[link.end : link.end + _REACH])
    before += ["^"] * 3
    after += ["$"] * 2
    place = "lead" if link.section == LEAD_SECTION else link.kind
    return [
        f"kind {link.kind} {place}",
        f"before {before[0]}",
        f"before {before[1]} {before[0]}",
        f"before {before[2]} {before[1]} {before[0]}",
        f"before {place} {before[0]}",
        f"after {after[0]}",
        f"after {after[0]} {after[1]}",
        *(f"left {word}" for word in before[:6]),
        *(f"right {word}" for word in after[:4]),
        *(f"section {word}" for word in _tokens(link.section.lower())),
        *(f"section {word}" for word in _tokens(link.subsection.lower())),
    ]


def _tokens(text: str) -> list[str]:
    words = (_word_class(word) for word in _TOKEN.findall(text))
    return [word for word in words if word not in _ARTICLES]


_COMMON = frozenset(
    [
        "the",
        "a",
        "an",
        "in",
        "during",
        "after",
        "following",
        "before",
        "as",
        "at",
        "on",
        "with",
        "by",
        "since",
        "main",
        "see",
        "further",
        "part",
        "for",
        "this",
        "it",
        "when",
    ]
)


def _word_class(word: str) -> str:
    lower = word.lower()
    if word[0].isdigit():
        return "0"
    if kind_of_noun(lower):
        return "EVENT"
    return "NAME" if word[0].isupper() and lower not in _COMMON else lower
