"""Phrases that place an event within another or apart from it. Most are too rare to learn one by one."""

import re

from eventkb.pairs import PlacedLink

_WITHIN = (
    r"\b(?:(?:part|phase|stage|round|leg|final|match|battle|campaign|event|theat(?:re|er)|day)s? "
    r"(?:of|in|at)|during|within|includ(?:es?|ed|ing))"
)
_APART = (
    r"\b(?:(?:because|result|wake|aftermath|impact|ahead) of|(?:due|owing|prior|response|led|similar) to|"
    r"(?:caused|followed|preceded|affected) by|(?:concurrently|coincid\w+|compared|confused) with|"
    r"after|follow(?:s|ed|ing)|before|since|until|despite|than|(?:un)?like|alongside)"
)
_BEFORE_A_NAME = r"(?: (?:the|an?|ongoing|wider|larger|\d\S{0,9})){0,3} "
_ENDS_WITHIN = re.compile(f"{_WITHIN}{_BEFORE_A_NAME}$", re.I)
_ENDS_APART = re.compile(f"{_APART}{_BEFORE_A_NAME}$", re.I)
_ASIDE = re.compile(rf"(?i:{_APART}){_BEFORE_A_NAME}(?:[A-Z]\S* ?)+\w*")
_REACH = 40  # characters


def cue(link: PlacedLink) -> int:
    """1 if the words before a link say "part of", -1 if they tell of a cause, a sequel or a likeness."""
    before = link.sentence[max(0, link.start - _REACH) : link.start]
    return bool(_ENDS_WITHIN.search(before)) - bool(_ENDS_APART.search(before))


def without_asides(text: str) -> str:
    """The text without what it names only as a cause, a sequel or a likeness: "due to the Arn War"."""
    return _ASIDE.sub("", text)
