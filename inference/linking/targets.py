"""An event as the linker sees it: its names, its words, and the keys under which documents find it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

from eventkb.dates import DateSpan, ordinal
from eventkb.event_names import is_sure_noun
from eventkb.inference.linking.names import Name, family_of, name_key, names_of, stems_of, without_qualifier
from eventkb.inference.linking.rarity import RARE, UNCOMMON, Rarities, rarities
from eventkb.inference.linking.times import BRIEF, length, months, year_span
from eventkb.inference.linking.words import Word, sentences, words
from eventkb.stories import KnownEvent

_SUMMARY_SENTENCES = 3
_LONGEST_YEARS = 30


class Target:
    """An event that chains can refer to."""

    def __init__(self, known: KnownEvent) -> None:
        self._known = known
        self.event = known.event
        self.family = family_of(self.event)
        self._title = words(without_qualifier(self.event.title))

    @cached_property
    def names(self) -> dict[str, Name]:
        """Each name under its key. Where two have one key, the firmer stands."""
        return dict(reversed(list(names_of(self._known))))

    @cached_property
    def link_counts(self) -> Counter[str]:
        """For the key of each link text, about how many articles use it for this event."""
        counts: Counter[str] = Counter()
        for text, articles in self._known.anchors:
            counts[name_key(stems_of(words(text)))] += articles
        return counts

    @cached_property
    def dates(self) -> DateSpan | None:
        """The event's dates, or else the year in its title."""
        year = next((word.year for word in words(self.event.title) if word.year), None)
        return self.event.dates or (year_span(year) if year else None)

    @cached_property
    def opening(self) -> str:
        """The first sentences of the summary."""
        summary = self.event.summary or ""
        return summary[: sentences(summary)[:_SUMMARY_SENTENCES][-1][1]].strip()

    @cached_property
    def title_stems(self) -> frozenset[str]:
        """The words of the title, without its qualifier and years."""
        return frozenset(stems_of(self._title))

    @cached_property
    def title_words(self) -> Rarities:
        """The proper words of the title."""
        return _proper(self._title)

    @cached_property
    def title_nouns(self) -> list[Word]:
        """The words of the title that say what happened."""
        return [word for word in self._title if word.is_content and not (word.is_proper or word.is_vague)]

    @cached_property
    def place_words(self) -> Rarities:
        return _proper(words(self.event.place or ""))

    @cached_property
    def locality_words(self) -> Rarities:
        """The words of the place, less the country that ends it."""
        place = self.event.place or ""
        return _proper(words(place.rpartition(",")[0] or place))

    @cached_property
    def proper_words(self) -> Rarities:
        """The proper words of the title, the place and the opening."""
        opening = (word for span in sentences(self.opening) for word in words(self.opening, *span)[1:])
        return self.title_words | self.place_words | _proper(opening)

    @cached_property
    def kind_words(self) -> list[str]:
        """What the title, the kind and the opening call the event."""
        called = (word for word in words(self.opening)[:30] if is_sure_noun(word.text))
        return [self.event.kind, *(word.text.lower() for word in (*self.title_nouns, *called))]

    @cached_property
    def name_words(self) -> frozenset[str]:
        """The words of all its names, and its year."""
        event = self.event
        texts = (event.title, *event.aliases, *event.names, str(event.dates or ""))
        return frozenset(word.stem for text in texts for word in words(text))

    @cached_property
    def all_words(self) -> frozenset[str]:
        event = self.event
        return self.name_words | {word.stem for word in words(f"{event.place or ''} {event.summary or ''}")}

    def keys(self) -> set[str]:
        """A document may refer to this event only if the two share a key."""
        return {*self.names, *(self._dated_keys(self.event.dates) if self.event.dates else ())}

    def _dated_keys(self, dates: DateSpan) -> Iterator[str]:
        first = ordinal(dates.first_day)
        # That an event has "American" in its summary must not fetch it for most of that month's news.
        telling = self.title_words.keys() | _rarer(self.proper_words, UNCOMMON)
        for month in set(months(range(first, first + min(length(dates), BRIEF)))):
            yield from (month_key(month, word) for word in telling)
        yield from (year_key(dates.start.year, word) for word in _rarer(self.title_words, RARE))
        if length(dates) > BRIEF:
            last = dates.end.year if dates.end else dates.start.year + _LONGEST_YEARS
            for year in range(dates.start.year, last + 1)[:_LONGEST_YEARS]:
                yield from (year_key(year, word) for word in self.title_words | self.place_words)


Index = Mapping[str, Sequence[Target]]


def index_targets(events: Iterable[KnownEvent]) -> Index:
    """Events under each of their keys."""
    index = defaultdict(list)
    for target in map(Target, events):
        for key in target.keys():  # noqa: SIM118
            index[key].append(target)
    return dict(index)


def month_key(month: int, stem: str) -> str:
    return f"m{month}:{stem}"


def year_key(year: int, stem: str) -> str:
    return f"y{year}:{stem}"


def _proper(found: Iterable[Word]) -> Rarities:
    return rarities(word for word in found if word.is_proper)


def _rarer(found: Rarities, least: float) -> set[str]:
    return {word for word, rarity in found.items() if rarity > least}
