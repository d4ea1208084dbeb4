"""When and where each event is said to happen, read from the dependency parse."""

import re
from collections import defaultdict
from typing import NamedTuple

from spacy.tokens import Token

from eventkb.inference.chains.parsing import Indexes, Parse

_YEAR = re.compile(r"1[5-9]\d\d|20\d\d")
_DAY = re.compile(r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|[Yy]esterday|[Tt]oday|[Tt]omorrow")
_MONTH = re.compile(
    r"January|February|March|April|May|June|July|August|September|October|November|December|"
    r"(?:Jan|Feb|Aug|Sept?|Oct|Nov|Dec)\.?"
)
_SPANS_OF_TIME = frozenset(["week", "month", "year", "years", "months", "weeks", "decade", "ago"])
_LOCATIVES = frozenset(["in", "at", "near", "outside", "off", "on"])
_OPEN_ENDED = frozenset(["since", "until", "before", "after", "by", "from", "to", "than", "for", "following"])
_PHRASAL = frozenset(
    ["pobj", "prep", "npadvmod", "compound", "nummod", "nmod", "poss", "amod", "advmod", "dobj"]
)
_DEEPEST = 6  # arcs between an event and its time or place


class Setting(NamedTuple):
    """Indexes of tokens."""

    years: list[int]
    days: list[int]
    periods: list[int]  # months, and phrases such as "last week"
    places: list[int]


def settings(parse: Parse, heads: Indexes) -> list[Setting]:
    """The setting of each mention."""
    found: dict[int, Setting] = defaultdict(lambda: Setting([], [], [], []))
    for index, token in enumerate(parse.tokens):
        role = _role(token)
        for _ in range(_DEEPEST if role else 0):
            if token.dep_ not in _PHRASAL or token.lower_ in _OPEN_ENDED:
                break
            token = token.head
            getattr(found[parse.index(token)], role).append(index)
    result = []
    for head in heads.tolist():
        own = found[head]
        if _shares_setting(parse.tokens[head]):
            own = Setting(
                *(mine or its for mine, its in zip(own, found[int(parse.governors[head])], strict=True))
            )
        result.append(own)
    return result


def _shares_setting(token: Token) -> bool:
    """With its verb: "the blast killed two in Arn", "they held a rally on Monday"."""
    introduced = any(child.lower_ in ("a", "an") for child in token.lefts)
    return token.dep_.startswith("nsubj") or (token.dep_ == "dobj" and introduced)


def _role(token: Token) -> str:
    word = token.text
    if _YEAR.fullmatch(word) and token.head.tag_ != "NNS":
        return "years"
    if _DAY.fullmatch(word):
        return "days"
    if _MONTH.fullmatch(word) or (word in _SPANS_OF_TIME and token.dep_ in ("npadvmod", "advmod")):
        return "periods"
    if token.pos_ == "PROPN":
        phrase = token.head if token.dep_ == "compound" else token
        if phrase.pos_ == "NOUN" or (phrase.dep_ == "pobj" and phrase.head.lower_ in _LOCATIVES):
            return "places"
    return ""
