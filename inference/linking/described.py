"""Chains that describe their event without naming it: "the quake" near Samos, last Friday."""

import math
from collections.abc import Container, Iterator
from datetime import date
from functools import cached_property, lru_cache

from eventkb.dates import DateSpan, ordinal
from eventkb.documents import Chain
from eventkb.inference.encoder import Floats, embed, embed_words
from eventkb.inference.linking.candidates import RECENT, Candidate
from eventkb.inference.linking.names import Standing, family
from eventkb.inference.linking.passages import Passages
from eventkb.inference.linking.rarity import Rarities, rarities, share
from eventkb.inference.linking.scorers import Features
from eventkb.inference.linking.targets import Target, month_key, year_key
from eventkb.inference.linking.times import BRIEF, day_span, days_after, length, months
from eventkb.inference.linking.words import WEEKDAYS, kind_of_stem, stem, words

_AFTERMATH = _RUN_UP = 45  # days around an event in which it needs no date in the text
_THIS_WEEK = 7
_UNFORESEEN = frozenset(["attack", "accident", "battle", "disaster", "earthquake", "storm", "uprising"])
# The stages of one contest share their place, names and week, so the lead must name the stage.
_STAGES = frozenset(map(stem, ["second", "third", "fourth", "semi", "quarter", "group", "qualifying"]))
_DAYS_AGO = {"today": 0, "tonight": 0, "yesterday": 1}
_READ_CHARACTERS = 3000
_LIKE_IN_KIND = 0.45  # the cosine between the words for a chain and for an event
_LEAST_IN_COMMON = 0.2  # of an event's proper words; below it the encoder is not run


class CentralChain:
    """What an article says of its central event: when, where, and what kind of thing."""

    def __init__(self, chain: Chain, passages: Passages) -> None:
        self._chain, self._passages = chain, passages
        own = [passages.at(mention.field, mention.start) for mention in chain.mentions[:3]]
        self._sentences = list(dict.fromkeys([*passages.lead, *own]))
        self._dates = [
            span for sentence in self._sentences for span in sentence.dates if span != passages.published
        ][:5]
        self._proper = rarities(w for sentence in self._sentences for w in sentence.words if w.is_capitalised)
        self.keys = list(self._keys())

    def _keys(self) -> Iterator[str]:
        days = [ordinal(span.first_day) for span in self._dates if length(span) < BRIEF]
        years = {span.start.year for span in self._dates}
        if published := self._passages.published:
            today = ordinal(published.first_day)
            days += range(today - _AFTERMATH, today + _RUN_UP + 1, 15)
            years.add(published.start.year)
        for word in self._proper:
            yield from (month_key(month, word) for month in set(months(days)))
            yield from (year_key(year, word) for year in years)

    def describe(self, target: Target) -> Features | None:
        """How well an event fits in time, place, names, kind and subject; None if it cannot be meant."""
        dates = target.event.dates
        if not dates or not self._is_in_time(dates, target.event.kind):
            return None
        if not _STAGES.intersection(word.stem for word in target.title_nouns) <= self._passages.opening_stems:
            return None
        names = self._names(target)
        if names["its names in the text"] < _LEAST_IN_COMMON:
            return None
        meaning = self._meaning(target)
        if meaning["kind"] < _LIKE_IN_KIND and self._is_other_kind(target):
            return None
        return names | self._time(dates) | meaning

    def excludes(self, candidate: Candidate) -> bool:
        """Whether the chain is this week's news, under the name of an event that lies far from it."""
        passages, dates = self._passages, candidate.target.dates
        if not (dates and passages.published) or abs(days_after(passages.published, dates)) <= _AFTERMATH:
            return False
        if candidate.name.standing is not Standing.own:
            return self._is_fresh and not candidate.phrase.year
        is_recalled = passages.looks_back or passages.recalls(dates)
        is_long_past = days_after(passages.published, dates) > RECENT
        return is_long_past and passages.says_just_now and not is_recalled

    def _is_other_kind(self, target: Target) -> bool:
        """Whether the chain is an election and the event an earthquake, say."""
        own = {word.stem for mention in self._chain.mentions for word in words(mention.text)} - {""}
        families = {family(kind) for kind in map(kind_of_stem, own) if kind not in (None, "event")}
        return bool(families) and target.family not in {*families, "event"} and not own & target.all_words

    def _is_in_time(self, dates: DateSpan, kind: str) -> bool:
        published = self._passages.published
        if any(span.overlaps(dates) for span in self._dates):
            return True
        return bool(published and days_after(published, dates) >= (-2 if kind in _UNFORESEEN else -_RUN_UP))

    def _names(self, target: Target) -> Features:
        opening = frozenset().union(*(sentence.stems for sentence in self._sentences))
        headline = self._passages.headline
        named = {word: rarity for word, rarity in self._proper.items() if word in headline.stems}
        return {
            "title in the lead": share(target.title_words, opening),
            "title in the text": share(target.title_words, self._stems),
            "title's place in the text": self._depth(target.title_words),
            "locality's place in the text": self._depth(target.locality_words),
            "headline's names not on its page": _missing(named, target.all_words),
            "locality in the lead": share(target.locality_words, opening),
            "place in the text": share(target.place_words, self._stems),
            "its names in the text": share(target.proper_words, self._stems),
            "headline's names on its page": share(named, target.all_words),
            "lead's names on its page": share(self._proper, target.all_words),
        }

    def _depth(self, wanted: Rarities) -> float:
        """How far one must read to meet the rarest of some words; an event of the side comes late."""
        rarest = max(wanted, key=lambda word: (wanted[word], word), default="")
        return math.log(self._stems.get(rarest, len(self._stems) + 100) + 10)

    def _time(self, dates: DateSpan) -> Features:
        published = self._passages.published
        lag = days_after(published, dates) if published else 0
        stated = [span for span in self._dates if span.overlaps(dates)]
        gaps = [abs(days_after(day, dates)) for day in self._recent_days]
        unexplained = math.log1p(abs(lag)) * (not stated)
        return {
            "only year stated": bool(stated) and min(map(length, stated)) > BRIEF,
            "day stated": any(length(span) == 1 for span in stated) and length(dates) < BRIEF,
            "weekday fits": bool(gaps) and min(gaps) <= 1 and length(dates) < BRIEF,
            "days from its weekday": math.log1p(min(gaps, default=0)),
            "days away": unexplained,
            "days away though fresh": math.log1p(max(abs(lag) - _THIS_WEEK, 0)) * self._is_fresh,
            "days off": math.log1p(min(abs(lag), 60)),
            "duration": math.log(min(max(length(dates), BRIEF), 3650) / BRIEF),
        }

    def _meaning(self, target: Target) -> Features:
        nouns = {word.stem for word in target.title_nouns}
        return {
            "title's nouns not in the text": len(nouns - self._stems.keys()),
            "headline": float(
                _embed(self._passages.document.title or str(self._passages.lead[-1]))
                @ _embed(target.event.title)
            ),
            "kind": float((self._kind @ embed_words(target.kind_words).T).max()),
            "subject": float(self._subject @ _embed(f"{target.event.title}. {target.opening}")),
        }

    @cached_property
    def _recent_days(self) -> list[DateSpan]:
        """The days that the lead means by "on Monday" or "yesterday"."""
        if not self._passages.document.date:
            return []
        today = date.fromisoformat(self._passages.document.date)
        ago = _DAYS_AGO | {day.lower(): (today.weekday() - number) % 7 for number, day in enumerate(WEEKDAYS)}
        # A short sentence with a weekday is the dateline.
        said = {
            w.text.lower() for sentence in self._sentences if len(sentence.words) > 5 for w in sentence.words
        }
        return [
            day_span(str(date.fromordinal(max(today.toordinal() - ago[word], 1))))
            for word in said & ago.keys()
        ]

    @cached_property
    def _is_fresh(self) -> bool:
        """Whether the text brings the event in as news of this week: "A bomb exploded on Monday"."""
        for mention in self._chain.mentions:
            if mention.field == "text":
                sentence = self._passages.at("text", mention.start)
                before = {
                    word.text.lower() for word in sentence.words[: sentence.positions(mention).start][-4:]
                }
                is_recent = sentence.says_just_now or bool(before & {"has", "have"})
                return is_recent and not before & {"the", "last", "s", "after", "since", "ago"}
        return False

    @cached_property
    def _stems(self) -> dict[str, int]:
        """The words of the article, numbered as they first occur."""
        document = self._passages.document
        found = dict.fromkeys(
            word.stem for word in words(f"{document.title} {document.text[:_READ_CHARACTERS]}")
        )
        return {word: number for number, word in enumerate(found)}

    @cached_property
    def _subject(self) -> Floats:
        return _embed(" ".join(map(str, self._passages.lead)))

    @cached_property
    def _kind(self) -> Floats:
        return embed_words(dict.fromkeys(mention.text.lower() for mention in self._chain.mentions))


def _missing(wanted: Rarities, found: Container[str]) -> float:
    """The rarity of the rarest of some words that is not found."""
    return max((rarity for word, rarity in wanted.items() if word not in found), default=0)


@lru_cache(20_000)
def _embed(text: str) -> Floats:
    vector: Floats = embed([text])[0]
    return vector
