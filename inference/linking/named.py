"""Mentions that stand in a name of their event: "the Battle of Midway", "the 1994 World Cup"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from eventkb.dates import DateSpan
from eventkb.documents import Mention
from eventkb.event_names import kind_of_noun
from eventkb.inference.linking.passages import Passages, Sentence
from eventkb.inference.linking.targets import LONGEST_NAME, Name, Standing, Target, name_key, wording
from eventkb.inference.linking.times import days_after, year_span
from eventkb.inference.linking.words import Word
from eventkb.titles import title_key

_PREPOSITIONS = frozenset(["of", "on", "in", "at", "for", "off", "to", "from", "against"])
_WITHIN_A_NAME = _PREPOSITIONS | {"the", "and", "s"}
_BREAK = re.compile(r"[,;:()\[\]\"“”—]")
_ORDINALS = frozenset(["first", "second", "third", "fourth", "fifth", "sixth", "another", "next", "previous"])
_NUMERAL = re.compile(r"[IVX]+|\d{1,3}")
_YEAR_AFTER = re.compile(r",? (?:\(|(?:in|of|on) (?:[A-Z\d]\w*,? |early |late ){0,2})(1\d{3}|20\d\d)\b")
_LOOKING_BACK = re.compile(
    r"anniversar|years (?:ago|after|since|later|on)|decades|centur|centen|veteran|commemorat|remember|"
    r"memorial|histor|re-?enact|archaeolog|archive",
    re.IGNORECASE,
)
_RECENT = 400  # days for which "the Jakarta bombings" still means the latest ones
_COMING = 120
_TITLE_BONUS = 0.02


class Phrase(NamedTuple):
    """Words around a mention that may be a name."""

    sentence: Sentence
    first: int
    last: int
    key: str
    year: int | None  # the one that stands in it or right beside it

    def __str__(self) -> str:
        words = self.sentence.words
        return self.sentence.text[words[self.first].start : words[self.last].end]


def phrases(mention: Mention, passages: Passages) -> Iterator[Phrase]:
    """Every run of words through a mention that begins and ends as a name does."""
    sentence = passages.at(mention.field, mention.start)
    words, own = sentence.words, sentence.positions(mention)
    if not own:
        return
    head = next((index for index in reversed(own) if kind_of_noun(words[index].text)), own[0])
    for first in _edges(sentence, head, -1):
        if words[head].is_capitalised and any(word.text in _PREPOSITIONS for word in words[first:head]):
            break  # "War" does not head "Pacific theatre of the Korean War"
        for last in _edges(sentence, head, 1):
            run = words[first : last + 1]
            stems = [word.stem for word in run if word.stem and not word.year]
            year = _year(sentence, first, last)
            if len(stems) > LONGEST_NAME:
                break
            if any(
                word.stem and word.text[0].isupper() and (len(stems) > 1 or not word.opens) for word in run
            ):
                yield Phrase(sentence, first, last, name_key(stems), year)
            if year:
                yield Phrase(sentence, first, last, name_key([str(year), *stems]), year)


def name_score(phrase: Phrase, target: Target, passages: Passages, *, is_central: bool) -> float:
    """How surely a phrase that has one of the event's names means that event; 0 if it cannot."""
    name = target.names[phrase.key]
    written = wording(phrase.sentence.words[phrase.first : phrase.last + 1])
    is_storm = target.event.kind == "storm" and name.standing is not Standing.short
    if _is_part_of_longer_name(phrase, target) or (is_storm and target.site not in written.split()):
        return 0  # storms are compared as spelled, since Diane and Diana have one stem
    if name.omitted and not name.omitted <= passages.opening_stems | {w.stem for w in phrase.sentence.words}:
        return 0
    dates = target.event.dates or (year_span(min(name.years)) if name.years else None)
    score = _score_by_time(phrase, name, dates, passages)
    if score is None:
        lag = days_after(passages.published, dates) if passages.published and dates else 0
        if dates and (lag < 0 or (lag and is_central and _is_other_occurrence(passages, dates))):
            return 0
        score = _score_without_time(phrase, name, written, target, passages)
    # Of two events with one name, the one that has it as its title.
    return score and score + _TITLE_BONUS * (title_key(str(phrase)) == title_key(target.event.title))


def _score_by_time(phrase: Phrase, name: Name, dates: DateSpan | None, passages: Passages) -> float | None:
    """The score where a date in the text or of publication settles it."""
    if not dates:
        return None
    is_own = name.standing is Standing.own
    if phrase.year:
        if phrase.year in name.years or dates.overlaps(year_span(phrase.year)):
            return 0.85 if name.standing is Standing.short else 0.97
        if not (is_own and _is_year_of_sentence(phrase)):
            return 0
    if any(span.overlaps(dates) for span in phrase.sentence.dates):
        return 0.96 if is_own else 0.9
    if passages.published and -_COMING <= (lag := days_after(passages.published, dates)) <= _RECENT:
        return 0.96 if is_own else 0.9 - abs(lag) / 2000
    return None


def _score_without_time(
    phrase: Phrase, name: Name, written: str, target: Target, passages: Passages
) -> float:
    if name.standing is Standing.own and written == name.wording:
        return 0.85 if phrase.sentence.dates else 0.93
    dates = target.event.dates
    if dates and any(dates.overlaps(year_span(year)) for year in passages.years):
        return 0.75
    is_news = passages.published or any(sentence.says_just_now for sentence in passages.lead)
    if name.standing is not Standing.qualified or (
        is_news and not _LOOKING_BACK.search(passages.document.text)
    ):
        return 0
    shared = phrase.sentence.proper_words & target.proper_words - set(phrase.key.split())
    return 0.7 + 0.02 * min(len(shared), 5)


def names_another(mention: Mention, target: Target, passages: Passages) -> bool:
    """Whether a mention stands among proper words foreign to the event."""
    sentence = passages.at(mention.field, mention.start)
    own = sentence.positions(mention)
    if not own or sentence.is_title_case:
        return False
    name = []
    for direction, index in ((-1, own[0]), (1, own[-1])):
        while word := _neighbour(sentence, index, direction):
            if not (word.is_capitalised or word.year or (direction > 0 and word.text in ("of", "the"))):
                break
            name += [word.stem] if word.year or (word.is_capitalised and not word.opens) else []
            index += direction
    return not target.name_words.issuperset(filter(None, name))


def _edges(sentence: Sentence, head: int, direction: int) -> Iterator[int]:
    words = sentence.words
    yield head
    index, plain = head + direction, 0
    while 0 <= index < len(words) and abs(index - head) <= LONGEST_NAME and plain <= 2:
        word = words[index]
        if _is_break(sentence, min(index, index - direction)) or not (
            word.stem or word.text.lower() in _WITHIN_A_NAME
        ):
            return
        if word.stem and not word.year:
            yield index
            plain += word.text.islower()
        index += direction


def _is_break(sentence: Sentence, index: int) -> bool:
    """Whether punctuation follows a word."""
    return bool(_BREAK.search(sentence.text, sentence.words[index].end, sentence.words[index + 1].start))


def _neighbour(sentence: Sentence, index: int, direction: int) -> Word | None:
    other = index + direction
    if 0 <= other < len(sentence.words) and not _is_break(sentence, min(index, other)):
        return sentence.words[other]
    return None


def _year(sentence: Sentence, first: int, last: int) -> int | None:
    words = sentence.words
    start = first
    while first - start < 3 and (before := _neighbour(sentence, start, -1)) and before.stem:
        start -= 1
    after = _YEAR_AFTER.match(sentence.text, words[last].end)
    beside = (word.year for word in reversed(words[start : last + 1]) if word.year)
    following = _neighbour(sentence, last, 1)
    return next(beside, None) or (following and following.year) or (int(after[1]) if after else None)


def _is_year_of_sentence(phrase: Phrase) -> bool:
    """In "died of wounds from the Korean War in 1960", the year is not the war's."""
    before = phrase.sentence.words[max(phrase.first - 3, 0) : phrase.first]
    return any(
        word.text.lower() in ("after", "before", "from", "of", "since", "following") for word in before
    ) and (str(phrase.year) not in (word.text for word in before))


def _is_part_of_longer_name(phrase: Phrase, target: Target) -> bool:
    """Whether the phrase is "Battle of Arn" in "Second Battle of Arn" or in "Battle of Arn Bridge"."""
    sentence = phrase.sentence
    before, after = _neighbour(sentence, phrase.first, -1), _neighbour(sentence, phrase.last, 1)
    if before and before.text.lower() in _ORDINALS and before.stem not in target.all_words:
        return True
    if after and _NUMERAL.fullmatch(after.text) and not after.text.isdigit():
        return True
    if sentence.is_title_case or _NUMERAL.fullmatch(sentence.words[phrase.last].text):
        return False
    if after and after.text == "of" and kind_of_noun(sentence.words[phrase.last].text):
        named = [word for word in sentence.words[phrase.last + 2 : phrase.last + 4] if word.stem][:1]
        if named and named[0].is_capitalised and named[0].stem not in target.all_words:
            return True
    if after and after.is_capitalised and after.stem not in target.all_words:
        return True
    return bool(before and before.is_capitalised and not before.opens and before.stem not in target.all_words)


def _is_other_occurrence(passages: Passages, dates: DateSpan) -> bool:
    """Whether the article reports something of these days, under the name of an event long past."""
    document = passages.document
    return (
        any(sentence.says_just_now for sentence in passages.lead)
        and not _LOOKING_BACK.search(f"{document.title} {document.text}")
        and not any(dates.overlaps(year_span(year)) for year in passages.years)
    )
