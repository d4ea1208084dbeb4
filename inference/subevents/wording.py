"""The words around a link, as features of a linear model.

Names, numbers and event nouns give way to their class, so that what is learnt carries to other subjects.
"""

import re
from collections.abc import Iterable
from functools import lru_cache

from eventkb.event_names import kind_of_noun
from eventkb.pages import LEAD_SECTION
from eventkb.pairs import Pair, PlacedLink

_TOKEN = re.compile(r"[^\W_]+|[,;:()]")
_REACH = 80  # characters
_ARTICLE = re.compile("the|an?")
# Words that open sentences and hatnotes, and are no names for their capital.
_OPENER = re.compile(
    "in|during|after|following|before|as|at|on|with|by|since|main|see|further|part|for|this|it|when"
)


def pair_words(pair: Pair) -> tuple[list[str], list[str]]:
    """The words for "a is part of b", and those for the reverse."""
    of_a, of_b = ({word for link in links for word in _link_words(link)} for links in pair[2:])
    return _marked(of_a, of_b), _marked(of_b, of_a)


def _marked(up: Iterable[str], down: Iterable[str]) -> list[str]:
    return [f"up {word}" for word in up] + [f"down {word}" for word in down]


def _link_words(link: PlacedLink) -> list[str]:
    before = [*reversed(_tokens(link.sentence[max(0, link.start - _REACH) : link.start])), "^", "^", "^"]
    after = [*_tokens(link.sentence[link.end : link.end + _REACH]), "$", "$"]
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
        *(f"section {word}" for word in _tokens(f"{link.section} {link.subsection}".lower())),
    ]


def _tokens(text: str) -> list[str]:
    return list(filter(None, map(_word_class, _TOKEN.findall(text))))


@lru_cache(maxsize=50_000)
def _word_class(word: str) -> str | None:
    lower = word.lower()
    if _ARTICLE.fullmatch(lower):
        return None
    if word[0].isdigit():
        return "0"
    if kind_of_noun(lower):
        return "EVENT"
    return "NAME" if word[0].isupper() and not _OPENER.fullmatch(lower) else lower
