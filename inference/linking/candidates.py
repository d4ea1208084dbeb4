"""Pairs each phrase with the events whose name it may be.

What is ruled out here, the scorer could not learn: its sample of Wikipedia has no dates of publication,
and seldom has one of a series without the one that is meant.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from eventkb.event_names import PLURAL_NOUNS
from eventkb.inference.linking.names import Name, Standing, family, name_key, stems_of, wording
from eventkb.inference.linking.passages import Passages
from eventkb.inference.linking.phrases import Phrase
from eventkb.inference.linking.targets import Index, Target
from eventkb.inference.linking.times import days_after, year_span
from eventkb.inference.linking.words import Word, kind_of_stem

REACH = 8  # words from a site back to the word for what happened there

_ORDINALS = frozenset(["first", "second", "third", "fourth", "fifth", "sixth"])
_BEFORE_A_TIME = frozenset(["after", "before", "since", "during", "following"])
_OF_A_PERSON = re.compile(
    r"(?:Murder|Assassination|Killing|Shooting|Stabbing|Kidnapping|Poisoning|Lynching) of "
)
_RECURRING = ("sport", "election", "ceremony", "festival")  # a report of one names the years of many
_STANDINGS = list(Standing)
RECENT = 400  # days for which "the Jakarta bombings" still means the latest ones
_COMING = 120


class Candidate(NamedTuple):
    """A phrase that has a name of an event."""

    phrase: Phrase
    target: Target
    name: Name
    cue: int | None  # the nearest other word that could say what happened: "invaded" before "Crete"
    is_cue_meant: bool = False  # whether that word is in question, and not the phrase

    @property
    def place(self) -> Phrase:
        """The word that says what happened, as a mention would; without one, the whole phrase."""
        index = self.cue if self.is_cue_meant else self.phrase.head
        return self.phrase if index is None else self.phrase._replace(first=index, last=index)

    @property
    def uses(self) -> int:
        """About how many articles link these words to the event."""
        return self.target.link_counts[name_key(stems_of(self.phrase.words))]


def candidates(found: Iterable[Phrase], index: Index, passages: Passages) -> list[Candidate]:
    """For the phrases of one sentence, each event with its longest names among them."""
    by_target = defaultdict(list)
    for phrase in found:
        for target in index.get(phrase.key, ()):
            name = target.names.get(phrase.key)
            if name and _is_worded(phrase, name, passages) and _is_in_time(phrase, target, name, passages):
                by_target[target].append(Candidate(phrase, target, name, _cue(phrase, target)))
    result = []
    for own in by_target.values():
        kept: list[Phrase] = []
        for candidate in sorted(own, key=_firmness):
            if not any(map(candidate.phrase.overlaps, kept)):
                kept.append(candidate.phrase)
                if not _is_another(candidate):
                    result += [candidate] * _stands_for_it(candidate, passages)
                    result += [candidate._replace(is_cue_meant=True)] * _has_free_cue(candidate)
    return result


def is_current(phrase: Phrase, target: Target, passages: Passages) -> bool:
    """Whether the day of publication dates the phrase. A place is in the news for many other reasons."""
    if not (passages.published and target.dates and (target.family == "storm" or phrase.head is not None)):
        return False
    return -_COMING <= days_after(passages.published, target.dates) <= RECENT


def is_cue(word: Word, target: Target) -> bool:
    """Whether a word could say what happened in an event."""
    kind = kind_of_stem(word.stem)
    if word.stem == "attack":
        return target.family in ("attack", "battle")
    return kind is not None and (word.stem in target.title_stems or family(kind) == target.family)


def follows_a_word_of_time(phrase: Phrase) -> bool:
    return phrase.sentence.word_before(phrase.first) in _BEFORE_A_TIME


def _firmness(candidate: Candidate) -> tuple[bool, int, int, int]:
    phrase = candidate.phrase
    standing = _STANDINGS.index(candidate.name.standing)
    return phrase.head is None, -len(phrase.named), standing, phrase.last - phrase.first


def _is_worded(phrase: Phrase, name: Name, passages: Passages) -> bool:
    """Whether a phrase that has the stems of a name can be read as that name."""
    sentence = phrase.sentence
    if not name.omitted - sentence.stems <= passages.opening_stems:
        return False
    if any(word.text == "and" for word in phrase.words) and " and " not in name.wording:
        return False
    # "Hurricanes Gustav and Ike" is left to the sites.
    noun = phrase.words[0].text.lower()
    is_list = any(word.text == "and" for word in sentence.words[phrase.last + 1 : phrase.last + 6])
    return not (is_list and noun in PLURAL_NOUNS and noun not in name.wording)


def _is_in_time(phrase: Phrase, target: Target, name: Name, passages: Passages) -> bool:
    dates = target.dates
    if not passages.is_news or (dates and any(map(dates.overlaps, phrase.sentence.dates))):
        return True
    if dates and passages.published and days_after(passages.published, dates) < -_COMING:
        return False
    if name.standing is Standing.own or is_current(phrase, target, passages):
        return True
    if name.standing is Standing.undated:
        lead = (span for sentence in passages.lead for span in sentence.dates)
        return bool(dates and target.family not in _RECURRING and any(map(dates.overlaps, lead)))
    return passages.looks_back or bool(dates and passages.recalls(dates))


def _is_another(candidate: Candidate) -> bool:
    """Whether the name has another year, or is part of "Second Battle of Arn" or "Battle of Arn Bridge"."""
    phrase, target, name, *_ = candidate
    sentence, dates = phrase.sentence, target.dates
    if dates and name.years and not dates.end and phrase.holds_its_year:
        dates = year_span(min(name.years))  # an article saved while its event went on
    if phrase.year and dates and phrase.year not in name.years and not dates.overlaps(year_span(phrase.year)):
        # In "died of wounds from the Korean War in 1960", the year is not the war's.
        is_aside = follows_a_word_of_time(phrase) or sentence.word_before(phrase.first) in ("from", "of")
        if phrase.holds_its_year or not is_aside:
            return True
    if target.family == "storm" and name.standing is not Standing.short and phrase.named:
        proper = {wording([word]) for word in phrase.words if word.is_proper}
        if not proper <= set(name.wording.split()):
            return True  # Diane and Diana have one stem
    if phrase.head is None:
        return False
    before, after = sentence.neighbour(phrase.first, -1), sentence.neighbour(phrase.last, 1)
    if before and before.stem in _ORDINALS - target.all_words:
        return True
    if after and after.text == "s" and phrase.head < phrase.last and phrase.words[0].is_plain:
        return True  # "the fall of Arn's government"
    is_open = not (sentence.is_title_case or phrase.words[-1].is_numeral)
    return bool(is_open and after and after.is_capitalised and after.stem not in target.all_words)


def _stands_for_it(candidate: Candidate, passages: Passages) -> bool:
    """Whether the phrase itself can mean the event, as a victim's name or a place in the news seldom does."""
    phrase = candidate.phrase
    if not phrase.key.startswith("@"):
        return True
    is_a_place = passages.is_news and not follows_a_word_of_time(phrase)
    return not (is_a_place or _OF_A_PERSON.match(candidate.target.event.title))


def _cue(phrase: Phrase, target: Target) -> int | None:
    words = phrase.sentence.words
    distances = {phrase.first - step: float(step) for step in range(1, REACH + 1)}
    distances |= {phrase.last + step: 2 * step + 0.5 for step in range(1, 4)}
    fitting = (index for index in distances if 0 <= index < len(words) and is_cue(words[index], target))
    return min(fitting, key=distances.__getitem__, default=None)


def _has_free_cue(candidate: Candidate) -> bool:
    """Whether a site has a cue that is for one event, and part of no proper name."""
    phrase = candidate.phrase
    if candidate.cue is None or phrase.head is not None or not phrase.named:
        return False
    cue = phrase.sentence.words[candidate.cue]
    return cue.text.lower() not in PLURAL_NOUNS and (cue.opens or not cue.is_capitalised)
