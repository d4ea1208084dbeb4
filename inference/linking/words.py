"""Text as plain words, reduced so that "Iranian quakes" meets "Iran earthquake". No parser is needed."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from eventkb.dates import MONTH_NAMES
from eventkb.event_names import kind_of_noun
from eventkb.titles import title_key

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

_WORD = re.compile(r"(?:[A-Z]\.){2,}|United (?:States|Kingdom)|[^\W_]+")
_YEAR = re.compile(r"1\d{3}|20\d\d")
_SENTENCE_END = re.compile(r"""(?<=[^\sA-Z.]{2}[.!?])["'”’)]*\s+(?=["“‘(]?[A-Z])|(?<=[A-Z]{2}\.) +|\n\s*""")
_FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about after against all also an and any are as at be been before being between both but by can
        could did do does during each for from had has have he her his how i if in into is it its may might
        more most near no not of off on or other our over s she should since so some such than that the their
        them then there these they this those though through to under until up upon was we were what when
        where which while who will with would you""",
    )
)
_CALENDAR_WORDS = frozenset((*MONTH_NAMES, *WEEKDAYS, *(month[:3] for month in MONTH_NAMES), "Sept"))
# What the endings below cannot join. The first word of each group stands for the others.
_VARIANTS = """
    earthquake quake quakes temblor tremor, invasion invade invades invaded invading, siege besiege besieged,
    bombing bomb bombs bombed, shooting shot, occupation occupy occupied occupying, sinking sank sunk,
    fall fell, election elected elects, eruption erupts erupted, assassination assassinated,
    explosion blast blasts exploded explodes, death die dies died dead, theatre theater, defence defense,
    harbour harbor, first 1st, second 2nd, third 3rd, ii two, america us usa unitedstates,
    britain british uk unitedkingdom, france french, poland polish, spain spanish, greece greek,
    netherlands dutch, switzerland swiss, denmark danish, finland finnish, norway norwegian, wales welsh,
    ireland irish, scotland scottish, england english, afghanistan afghan, thailand thai, peru peruvian,
    portugal portuguese, lebanon lebanese, mexico mexican, philippines filipino, belgium belgian,
    germany german germans, europe european, iraq iraqi
"""
_SAME_AS = {variant: group[0] for group in map(str.split, _VARIANTS.split(",")) for variant in group}
_VAGUE_WORDS = """north south east west northern southern eastern western central new city county district
    province region state oblast governorate prefecture republic national international great"""
_MILITARY_VERBS = frozenset(
    ["attack", "victor", "fought", "conquer", "seiz", "seizur", "liberat", "recaptur", "overran"]
)
_INFLECTION = re.compile(r"(?<=\w{3})(?:ies|(?<=[cs]h)es|(?<![su])s)$")
_ENDING = re.compile(r"(?<=\w{4})(?:ian|ean|an|ese|ish|ing|ed|ia|ea|ey|[aeiy])$")


class Word(NamedTuple):
    """A word of a sentence, with its place in the title or the text."""

    text: str
    stem: str  # empty for a function word
    start: int
    end: int
    opens: bool  # the first of its sentence or quotation, so that a capital says little
    year: int | None
    is_content: bool  # neither a function word nor a year
    is_capitalised: bool  # and neither a function word, a month nor a weekday
    is_plain: bool  # in lower case, and no particle such as "del" or "bin"
    says_what: bool  # a noun for an event, or its verb

    @property
    def is_vague(self) -> bool:
        return self.stem in _vague_stems()

    @property
    def is_proper(self) -> bool:
        """Whether it helps to tell one event from others of its kind."""
        return self.is_capitalised and not (self.says_what or self.is_vague)

    @property
    def is_numeral(self) -> bool:
        return not self.text.strip("IVX")


@lru_cache(maxsize=50_000)
def kind_of_stem(stem: str) -> str | None:
    """The kind of event that a noun or its verb names."""
    kinds = (kind_of_noun(stem + ending) for ending in ("", "e", "ing", "y", "ion", "ation"))
    return "battle" if stem in _MILITARY_VERBS else next(filter(None, kinds), None)


def sentences(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence."""
    starts = [0, *(end.end() for end in _SENTENCE_END.finditer(text))]
    return list(zip(starts, [*starts[1:], len(text)], strict=True))


def words(text: str, start: int = 0, end: int | None = None) -> list[Word]:
    """The words of one sentence."""
    found = _WORD.finditer(text, start, len(text) if end is None else end)
    return [
        Word(w[0], stem(w[0]), w.start(), w.end(), not number or text[w.start() - 1] in '"“', *_traits(w[0]))
        for number, w in enumerate(found)
    ]


@lru_cache(maxsize=200_000)
def stem(word: str) -> str:
    """What is left of a word without case, accents and endings; nothing, of a function word."""
    key = title_key(word).replace(".", "").replace(" ", "")
    if word == "us" or (key in _FUNCTION_WORDS and (len(word) > 1 or not word.isupper())):
        return ""
    key = _SAME_AS.get(key, key)
    return _ENDING.sub("", _INFLECTION.sub(lambda ending: "y" * (ending[0] == "ies"), key))


@lru_cache(maxsize=200_000)
def _traits(text: str) -> tuple[int | None, bool, bool, bool, bool]:
    """The fields of a `Word` from `year` on."""
    own, year = stem(text), int(text) if _YEAR.fullmatch(text) else None
    return (
        year,
        bool(own) and not year,
        bool(own) and text[0].isupper() and text not in _CALENDAR_WORDS,
        text.islower() and len(text) > 3,
        bool(kind_of_noun(text) or (text.islower() and kind_of_stem(own))),
    )


@cache
def _vague_stems() -> frozenset[str]:
    return frozenset(map(stem, _VAGUE_WORDS.split()))
