"""Phrases that place an event within another or apart from it. Most are too rare to learn one by one."""

import re
from functools import lru_cache

from eventkb.pages import LEAD_SECTION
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
_PART_OF = re.compile(r"\bpart of (?:\S+ ){0,3}$", re.I)
_ONE_OF = re.compile(
    r"\b(?:part|phase|stage|round|leg|match|race|game|event|theat(?:re|er)|battle|campaign|engagement|operation|"
    r"offensive|storm|hurricane|cyclone)s? (?:of|in) (?:the |an? )?(?:\w+ ){0,2}$",
    re.I,
)
# Sections on what came before or after the event, or on other things.
_AROUND = re.compile(
    "background|prelude|origin|before|context|cause|previous|prior|preced|plan|preparation|qualif|"
    "after|legacy|consequen|subsequent|analysis|assessment|significan|impact|later|popular|"
    "memor|historio|see also",
    re.I,
)
_REACH = 40  # characters


def cue(link: PlacedLink) -> int:
    """1 if the words before a link say "part of", -1 if they tell of a cause, a sequel or a likeness."""
    before = _before(link)
    return bool(_ENDS_WITHIN.search(before)) - bool(_ENDS_APART.search(before))


def says_part_of(link: PlacedLink) -> bool:
    return bool(_PART_OF.search(_before(link)))


def says_one_of(link: PlacedLink) -> bool:
    """As in "the last battle of the Arn War" or "the fifth round of the 2031 Arn Cup"."""
    return bool(_ONE_OF.search(_before(link)))


@lru_cache(maxsize=10_000)
def is_in_the_story(section: str) -> bool:
    """Whether a section after the lead tells of the event itself."""
    return section != LEAD_SECTION and not _AROUND.search(section)


def without_asides(text: str) -> str:
    """The text without what it names only as a cause, a sequel or a likeness: "due to the Arn War"."""
    return _ASIDE.sub("", text)


def _before(link: PlacedLink) -> str:
    return link.sentence[max(0, link.start - _REACH) : link.start]
