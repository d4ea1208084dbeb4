"""The words of a question or of an event's name, and how alike two of them are."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import takewhile
from operator import eq

from eventkb.dates import MONTH_NAMES
from eventkb.titles import title_key

_GRAMMAR = """a about after against all also am an and any are as at be because been before being between
both but by can could did do does doing done during each for from had has have he her his how i if in into
is it its me my no not of off on or our over she should since so some than that the their them then there
these they this those through till to under until up upon was we were what what's when where whether which
while who whom whose why will with within would you your"""
_ASKING = """affect affected began begin belong belonged belongs bigger broke called came come considered
count counted date dates describe end ended event events exactly explain finish finished fought give go
happen happened happening happens held include included involve involved kind know known larger list long
made main many much name named near news occur occurred other part parts place please show start started
take taken takes tell thing things time timeline took went year years"""
_FREQUENT = """accident action attack autumn battle bombing campaign century championship conflict crisis
cup cyclone day disaster earthquake election expedition fight fighting final first front game general great
hurricane incident invasion massacre offensive operation protest raid rebellion revolt revolution season
second shooting siege spring storm summer third tropical typhoon uprising war winter"""
_SHORT_FORMS = {
    **dict.fromkeys(("ww2", "wwii", "ww ii", "ww 2", "world war 2", "world war two"), "world war ii"),
    **dict.fromkeys(("ww1", "wwi", "ww i", "ww 1", "world war 1", "world war one"), "world war i"),
    "1st": "first",
    "2nd": "second",
    "3rd": "third",
    "4th": "fourth",
}
_COUNTS = "one two three four five six seven eight nine ten eleven twelve thirteen"
_SYNONYMS = {str(number): word for number, word in enumerate(_COUNTS.split(), 1)}
_SYNONYMS |= {"30": "thirty", "80": "eighty", "100": "hundred"}
_SYNONYMS |= {**dict.fromkeys(("us", "u.s", "usa"), "american"), "uk": "british", "ussr": "soviet"}

IGNORED = frozenset(f"{_GRAMMAR} {_ASKING}".split())
_COMMON = frozenset([*_FREQUENT.split(), *_COUNTS.split(), *(month.lower() for month in MONTH_NAMES)])
_SHORT_FORM = re.compile(rf"\b(?:{'|'.join(_SHORT_FORMS)})\b")
# As Lucene's standard tokenizer splits them, so that "d'etat" and "u.s" stay whole. None holds Lucene syntax.
_WORD = re.compile(r"\w{1,40}(?:['.]\w{1,40}){0,3}")


def spelled_out(text: str) -> str:
    """Without case, accents or dashes, and with "WW2" and "2nd" as titles spell them."""
    return _SHORT_FORM.sub(lambda short: _SHORT_FORMS[short[0]], title_key(text))


def all_words(text: str) -> list[str]:
    return _WORD.findall(spelled_out(text))


@lru_cache(maxsize=10_000)
def content_words(text: str) -> tuple[str, ...]:
    """The words that say what a text is about, in order."""
    words = all_words(text)
    # "I" is a pronoun, except where it numbers a war.
    return tuple(
        word
        for before, word in zip(["", *words], words, strict=False)
        if word not in IGNORED or (before, word) == ("war", "i")
    )


def singular(word: str) -> str:
    if word.endswith("'s"):
        return word[:-2]
    return word[:-1] if len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "is")) else word


def forms(word: str) -> set[str]:
    """The ways in which a title may spell a word."""
    return {word, singular(word), _SYNONYMS.get(word, word)}


def stem(word: str) -> str:
    """What most forms of a word start with."""
    return singular(word)[:6]


def is_common(word: str) -> bool:
    """Whether it stands in too many titles to pick an event by itself."""
    return word in _COMMON or singular(word) in _COMMON


@lru_cache(maxsize=10_000)
def weight(word: str) -> float:
    return 0.4 if is_common(word) else 0.6 if word[0].isdigit() else 1.0


def edits_allowed(word: str) -> int:
    return 0 if len(word) < 4 or not word.isalpha() else 1 if len(word) < 8 else 2


@cache
def _edit_distance() -> Callable[[str, str], int]:
    from rapidfuzz.distance import OSA  # on demand, since every command imports this module

    return OSA.distance


def likeness(typed: str, word: str) -> float:
    """1 for the same word, less for another form of it or a slip of the keyboard, else 0."""
    if typed == word:
        return 1.0
    if singular(word) in forms(typed):
        return 0.9
    edits = edits_allowed(typed)
    if not edits or len(word) < 4:
        return 0.0
    shorter, longer = sorted((len(typed), len(word)))
    shared = sum(takewhile(bool, map(eq, typed, word)))
    # Another ending makes another word more often than a slip does: "German" is not "Germany".
    if shared < shorter and longer - shorter <= edits and _edit_distance()(typed, word) <= edits:
        return 0.8 if len(typed) > 4 else 0.6
    return 0.7 if shared >= max(4, shorter - 2, longer / 2) else 0.0
