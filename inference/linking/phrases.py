"""The runs of words in a sentence that could be names of events, found without knowing any event."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from eventkb.dates import MONTH_NAMES
from eventkb.documents import Mention
from eventkb.event_names import kind_of_noun
from eventkb.inference.linking.names import LONGEST_NAME, name_key, site_key
from eventkb.inference.linking.passages import Passages, Sentence
from eventkb.inference.linking.words import Word

_WITHIN_A_NAME = frozenset(["of", "on", "in", "at", "for", "off", "to", "from", "against", "the", "and", "s"])
_YEAR_AFTER = re.compile(r",? (?:\(|(?:in|of|on) (?:[A-Z\d]\w*,? |early |late ){0,2})(1\d{3}|20\d\d)\b")
_PLAIN_WORDS = 3  # in lower case, in one name
_LONGEST_SERIES = 3  # words
_MOST_WORDS = 300  # of one sentence, whose candidates are compared all with all

_Run = tuple[int, int, list[str], int | None, bool]  # first, last, stems, head, and whether it has a capital


class Phrase(NamedTuple):
    """The words `first` to `last` of a sentence, and the key that an event of that name would have."""

    sentence: Sentence
    first: int
    last: int
    key: str
    year: int | None  # the one that stands in it or right beside it
    head: int | None  # the word that says what happened

    @property
    def words(self) -> list[Word]:
        return self.sentence.words[self.first : self.last + 1]

    @property
    def named(self) -> list[Word]:
        return [word for word in self.words if word.is_content]

    @property
    def start(self) -> int:
        return self.sentence.words[self.first].start

    @property
    def end(self) -> int:
        return self.sentence.words[self.last].end

    @property
    def holds_its_year(self) -> bool:
        """Whether the year belongs to the name, as in "the 1994 World Cup" and "the Arn War of 1812"."""
        before = self.sentence.neighbour(self.first, -1)
        after = self.sentence.text[self.end : self.end + 8]
        return any(word and word.year for word in (before, *self.words)) or after == f" of {self.year}"

    def overlaps(self, other: "Phrase") -> bool:
        return self.sentence is other.sentence and self.first <= other.last and other.first <= self.last

    def covers(self, mention: Mention) -> bool:
        return mention.field == self.sentence.field and mention.start < self.end and self.start < mention.end

    def __str__(self) -> str:
        return self.sentence.text[self.start : self.end]


def phrases(sentence: Sentence, passages: Passages) -> Iterator[Phrase]:
    """Proper names, runs of words around one for an event, and the years of a series that is named."""
    words = sentence.words
    # In today's news, "Guam" is a place. To look it up would also tie most articles to some battle.
    has_sites = not passages.is_news or passages.looks_back or passages.dates_the_past(sentence)
    for first, last, stems, head, is_proper in _runs(sentence):
        year = _year(sentence, first, last)
        keys = [name_key(stems)] * (is_proper or len(stems) == 2)
        if is_proper and head is None and has_sites:
            keys.append(site_key(stems))
        if year and (head is not None or (first and words[first - 1].year)):
            keys.append(name_key([str(year), *stems]))
        for key in keys:
            yield Phrase(sentence, first, last, key, year, head)
    if years := [
        index
        for index, word in enumerate(words[:_MOST_WORDS])
        if word.year and _stands_alone(sentence, index)
    ]:
        for series in dict.fromkeys((*_series(sentence), *_series(passages.headline))):
            for index in years:
                key = name_key([words[index].text, *series])
                yield Phrase(sentence, index, index, key, words[index].year, None)


def _runs(sentence: Sentence) -> Iterator[_Run]:
    """Each unbroken run of words that is a proper name or has a word for an event."""
    words = sentence.words
    for first in (index for index, word in enumerate(words[:_MOST_WORDS]) if word.is_content):
        stems: list[str] = []
        head, is_head_settled, is_proper, plain = None, False, False, 0
        for last in range(first, len(words)):
            word = words[last]
            if word.is_content:
                stems = [*stems, word.stem]
                plain += word.is_plain
                is_proper |= word.text[0].isupper()
                if len(stems) > LONGEST_NAME or plain > _PLAIN_WORDS:
                    break
                if word.says_what and not is_head_settled:
                    head = last
                if head is not None or not plain:
                    yield first, last, stems, head, is_proper
            elif word.year or word.text.lower() in _WITHIN_A_NAME:
                is_head_settled = head is not None  # "Theatre" heads "Pacific War Theatre of the Arn War"
            else:
                break
            if last in sentence.breaks:
                break


def _series(sentence: Sentence) -> Iterator[tuple[str, ...]]:
    """Names of which a year may pick one edition: "They won the World Cup in 1958 and 1962"."""
    words = sentence.words
    for last in (index for index, word in enumerate(words[:_MOST_WORDS]) if kind_of_noun(word.text)):
        for first in range(last - 1, max(last - _LONGEST_SERIES, -1), -1):
            if not (words[first].is_content and sentence.neighbour(first, 1)):
                break
            if words[first].is_capitalised:
                yield tuple(word.stem for word in words[first : last + 1])


def _stands_alone(sentence: Sentence, index: int) -> bool:
    """Whether a year is part of no longer date and no name."""
    before, after = sentence.words[max(index - 1, 0)], sentence.neighbour(index, 1)
    is_dated = before.text in MONTH_NAMES or (before.text.isdigit() and not before.year)
    return not (is_dated or (after and after.is_capitalised))


def _year(sentence: Sentence, first: int, last: int) -> int | None:
    if not sentence.dates:
        return None
    words = sentence.words
    start = first
    while first - start < 3 and (before := sentence.neighbour(start, -1)) and before.stem:
        start -= 1
    after = _YEAR_AFTER.match(sentence.text, words[last].end)
    beside = (word.year for word in reversed(words[start : last + 1]) if word.year)
    following = sentence.neighbour(last, 1)
    return next(beside, None) or (following and following.year) or (int(after[1]) if after else None)
