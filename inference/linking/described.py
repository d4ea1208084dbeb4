"""Chains that describe their event without naming it: "the quake" near Samos, last Friday."""

from collections.abc import Iterator
from functools import cached_property, lru_cache

from rapidfuzz import fuzz, process

from eventkb.dates import DateSpan
from eventkb.documents import Chain, Mention
from eventkb.inference.encoder import Floats, embed, embed_words
from eventkb.inference.linking.passages import Passages
from eventkb.inference.linking.targets import BRIEF, Target, family, month_key, noun_key, wording, year_key
from eventkb.inference.linking.times import days_after, length, months, ordinal
from eventkb.inference.linking.words import kind_of_stem, stem, words

_AFTERMATH = _RUN_UP = 45  # days around an event in which it needs no name
_THIS_WEEK = 7
_UNFORESEEN = frozenset(["attack", "accident", "battle", "disaster", "earthquake", "storm", "uprising"])
# The stages of one contest share their place, names and week, so the lead must name the stage.
_STAGES = frozenset(map(stem, ["second", "third", "fourth", "semi", "quarter", "group", "qualifying"]))
_READ_CHARACTERS = 3000
_NEARBY = 4  # words


class CentralChain:
    """What an article says of its central event: when, where, and what kind of thing."""

    def __init__(self, chain: Chain, passages: Passages) -> None:
        self._chain, self._passages = chain, passages
        own = [passages.at(mention.field, mention.start) for mention in chain.mentions[:3]]
        sentences = dict.fromkeys([*passages.lead, *own])
        self._dates = [span for sentence in sentences for span in sentence.dates if length(span) < BRIEF][:5]
        self._proper = frozenset().union(*(sentence.proper_words for sentence in sentences))

    def keys(self) -> Iterator[str]:
        days = [ordinal(span.first_day) for span in self._dates]
        years = {span.start.year for span in self._dates}
        if published := self._passages.published:
            today = ordinal(published.first_day)
            days += range(today - _AFTERMATH, today + _RUN_UP + 1, 15)
            years.add(published.start.year)
        for word in self._proper:
            yield from (month_key(month, word) for month in set(months(days)))
            yield from (year_key(year, word) for year in years)

    def score(self, target: Target) -> float:
        """How well the event fits in time, place, names, kind and subject; 0 if it fails in any."""
        dates = target.event.dates
        if not dates or not (time := self._time(dates, target.event.kind)):
            return 0
        title = _share(target.title_words, self._proper)
        where = max(title, _share(target.place_words, self._stems))
        names = _share(target.proper_words, self._stems)
        is_long = length(dates) > 365
        if where < 0.5 or names < (0.55 if not title else 0.25):
            return 0
        if not self._is_at(target, same_week=time >= 1 - _THIS_WEEK / 100):
            return 0
        if not _STAGES.intersection(map(stem, target.title_nouns)) <= self._passages.opening_stems:
            return 0
        if title < 0.5 and (is_long or target.event.title.startswith(("Hurricane", "Typhoon", "Cyclone"))):
            return 0
        kind = float((self._kind @ embed_words(target.kind_words).T).max())
        kinds = map(kind_of_stem, self._own_stems)
        is_said = self._own_stems & target.all_words or target.event.kind in kinds
        if kind < (0.75 if is_long else 0.4 if is_said else 0.6):
            return 0
        subject = float(self._subject @ _embed(f"{target.event.title}. {target.opening}"))
        if subject < 0.45 or subject + max(names, 0.6 * where) < 1.05:
            return 0
        return min((time + where + names + kind + subject) / 5, 1) - 0.1 * is_long

    def excludes(self, target: Target) -> bool:
        """Whether the chain is this week's news, and the event lies well before or after."""
        dates, published = target.event.dates, self._passages.published
        return bool(dates and published and abs(days_after(published, dates)) > _AFTERMATH and self._is_fresh)

    def _is_at(self, target: Target, *, same_week: bool) -> bool:
        """Whether the article has the event's own town or region, and not just its country."""
        sites = target.title_words & target.place_words
        if not sites:
            return bool((target.title_words | target.locality_words) & self._proper)
        if sites & self._proper:
            return True
        # A place that is named only further down is often that of another event, for comparison.
        is_named = any(
            process.extractOne(site, self._stems, scorer=fuzz.ratio, score_cutoff=80) for site in sites
        )
        return is_named and (same_week or bool(target.locality_words & self._proper))

    def _time(self, dates: DateSpan, kind: str) -> float:
        published = self._passages.published
        stated = [span for span in self._dates if span.overlaps(dates)]
        if any(length(span) == 1 for span in stated):
            return 1
        lag = days_after(published, dates) if published else None
        if lag is None or not (-1 if kind in _UNFORESEEN else -_RUN_UP) <= lag <= _AFTERMATH:
            return 0.5 if stated and not self._is_fresh else 0
        return 0 if abs(lag) > _THIS_WEEK and self._is_fresh else 1 - abs(lag) / 100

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
    def _stems(self) -> frozenset[str]:
        document = self._passages.document
        return frozenset(word.stem for word in words(f"{document.title} {document.text[:_READ_CHARACTERS]}"))

    @cached_property
    def _own_stems(self) -> frozenset[str]:
        return frozenset(word.stem for mention in self._chain.mentions for word in words(mention.text)) - {""}

    @cached_property
    def _subject(self) -> Floats:
        return _embed(" ".join(map(str, self._passages.lead)))

    @cached_property
    def _kind(self) -> Floats:
        return embed_words(dict.fromkeys(mention.text.lower() for mention in self._chain.mentions))


class PlacedMention:
    """A mention beside the place of its event: "Hong Kong was attacked on 8 December 1941"."""

    def __init__(self, mention: Mention, passages: Passages) -> None:
        sentence = self._sentence = passages.at(mention.field, mention.start)
        own = sentence.positions(mention)
        found = sentence.words[own.start : own.stop]
        self._stems = {word.stem for word in found} - {""}
        self._families = {family(kind) for stem in self._stems if (kind := kind_of_stem(stem))}
        nearby = self._nearby = sentence.words[max(own.start - _NEARBY, 0) : own.stop + _NEARBY]
        is_name = any(word.is_capitalised and not word.opens for word in found)
        self._proper = {
            word.stem for word in nearby if word.is_capitalised and self._families and not is_name
        }

    def keys(self) -> Iterator[str]:
        if self._proper and self._sentence.dates:
            yield from (
                noun_key(noun, word) for noun in self._stems | self._families for word in self._proper
            )

    def score(self, target: Target) -> float:
        """How well an event fits whose title's proper words all stand near the mention."""
        dates = target.event.dates
        if not target.is_plain or target.site not in (wording([word]) for word in self._nearby):
            return 0
        same_noun = stem(target.title_nouns[0]) in self._stems
        if not target.title_words <= (self._sentence.proper_words if same_noun else self._proper):
            return 0
        spans = [length(span) for span in self._sentence.dates if dates and span.overlaps(dates)]
        if spans and dates and (same_noun or length(dates) < 365):
            return 0.6 + 0.1 * same_noun + 0.05 * (min(spans) < BRIEF) + 0.02 * len(target.title_words)
        return 0


def _share(wanted: frozenset[str], found: frozenset[str]) -> float:
    return len(wanted & found) / max(len(wanted), 1)


@lru_cache(20_000)
def _embed(text: str) -> Floats:
    vector: Floats = embed([text])[0]
    return vector
