"""An event as the linker sees it: its names, its words, and the keys under which documents find it."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from eventkb.event_names import is_sure_noun, kind_of_name, kind_of_noun
from eventkb.events import Event
from eventkb.inference.linking.times import length, months, ordinal
from eventkb.inference.linking.words import Word, sentences, stem, words
from eventkb.titles import title_key

LONGEST_NAME = 8  # words, function words aside
BRIEF = 62  # days; what lasts longer is looked up by year, not by month

_QUALIFIER = re.compile(r" \(([^()]*)\)$")
_RANGE_END = re.compile(r"(?<=\d{4})[–/-]\d\d\b")
_SUMMARY_SENTENCES = 3
_LONGEST_YEARS = 30
_VAGUE = frozenset(
    map(
        stem,
        [
            "north",
            "south",
            "east",
            "west",
            "northern",
            "southern",
            "eastern",
            "western",
            "central",
            "new",
            "city",
            "county",
            "district",
            "province",
            "region",
            "state",
            "oblast",
            "governorate",
            "prefecture",
            "republic",
            "national",
            "international",
            "great",
        ],
    )
)


class Standing(Enum):
    """How far a name can be trusted to mean its event and no other."""

    own = "name"  # a title, a redirect, or a name in the lead that resembles the title
    bold = "name in the lead"  # one that has no word of the title
    qualified = "name without its qualifier"  # "Eastern Front" for "Eastern Front (World War II)"
    undated = "name without its year"  # "Jakarta bombings" for "2009 Jakarta bombings"
    short = "year and short name"  # "1994 World Cup" for "1994 FIFA World Cup"


class Name(NamedTuple):
    standing: Standing
    years: frozenset[int]  # those that the full name holds
    wording: str
    omitted: frozenset[str] = frozenset()  # words of the full name that the document must have elsewhere


class Target:
    """An event that chains can refer to."""

    def __init__(self, event: Event) -> None:
        self.event = event
        self._bare_title = _QUALIFIER.sub("", _RANGE_END.sub("", event.title))

    @cached_property
    def names(self) -> dict[str, Name]:
        """Each name under its key."""
        event = self.event
        names: dict[str, Name] = {}
        for text in (event.title, *event.aliases):
            for key, name in _readings(text):
                names.setdefault(key, name)
        title = set(name_key(word.stem for word in words(event.title)).split())
        # A lead that sets "World War II" in bold does not rename "European theatre of World War II".
        for text in event.names:
            for key, name in islice(_readings(text), 1):
                if " " in key and not set(key.split()) < title:
                    # Leads also set wider events in bold, so a name far from the title needs a date.
                    is_far = not self.title_words & set(key.split())
                    names.setdefault(key, name._replace(standing=Standing.bold) if is_far else name)
        return names

    @cached_property
    def opening(self) -> str:
        """The first sentences of the summary."""
        summary = self.event.summary or ""
        return summary[: sentences(summary)[:_SUMMARY_SENTENCES][-1][1]].strip()

    @cached_property
    def title_words(self) -> frozenset[str]:
        """The proper words of the title."""
        return _proper(words(self._bare_title))

    @cached_property
    def place_words(self) -> frozenset[str]:
        return _proper(words(self.event.place or ""))

    @cached_property
    def locality_words(self) -> frozenset[str]:
        """The words of the place, less the country that ends it."""
        place = self.event.place or ""
        return _proper(words(place.rpartition(",")[0] or place))

    @cached_property
    def proper_words(self) -> frozenset[str]:
        """The proper words of the title, the place and the opening."""
        opening = (word for span in sentences(self.opening) for word in words(self.opening, *span)[1:])
        return self.title_words | self.place_words | _proper(opening)

    @cached_property
    def title_nouns(self) -> list[str]:
        """The words of the title that say what happened."""
        found = (word for word in words(self._bare_title) if word.stem and not word.year)
        return [w.text.lower() for w in found if w.stem not in self.title_words and w.stem not in _VAGUE]

    @property
    def is_plain(self) -> bool:
        """Whether the title says no more than what happened and where, as "Siege of Arn" does."""
        return len(self.title_nouns) == 1

    @property
    def family(self) -> str:
        return family(kind_of_name(self.event.title))

    @cached_property
    def site(self) -> str:
        """The last proper word of the title as it is spelled: "Poland" is a site, and "Polish" is not."""
        return wording([word for word in words(self._bare_title) if word.stem in self.title_words][-1:])

    @cached_property
    def kind_words(self) -> list[str]:
        """What the title, the kind and the opening call the event."""
        called = (word.text.lower() for word in words(self.opening)[:30] if is_sure_noun(word.text))
        return [self.event.kind, *self.title_nouns, *called]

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
        keys = set(self.names)
        if self.is_plain and self.title_words:
            keys.update(noun_key(stem(noun), stem(self.site)) for noun in self.title_nouns)
            keys.add(noun_key(self.family, stem(self.site)))
        if dates := self.event.dates:
            first = ordinal(dates.first_day)
            opening_months = months(range(first, first + min(length(dates), BRIEF)))
            keys.update(month_key(month, word) for month in set(opening_months) for word in self.proper_words)
            if length(dates) > BRIEF:
                last = dates.end.year if dates.end else dates.start.year + _LONGEST_YEARS
                years = range(dates.start.year, last + 1)[:_LONGEST_YEARS]
                keys.update(
                    year_key(year, word) for year in years for word in self.title_words | self.place_words
                )
        return keys


def family(kind: str) -> str:
    """One word for the kinds that writers do not tell apart."""
    return "battle" if kind == "campaign" else kind


def name_key(stems: Iterable[str]) -> str:
    """One key for "Stalingrad battle" and "the Battle of Stalingrad"."""
    return " ".join(sorted(filter(None, stems)))


def wording(found: Iterable[Word]) -> str:
    """Words as they are spelled and ordered, without case, years and function words."""
    return " ".join(title_key(word.text) for word in found if word.stem and not word.year)


def noun_key(noun: str, stem: str) -> str:
    return f"{noun}:{stem}"


def month_key(month: int, stem: str) -> str:
    return f"m{month}:{stem}"


def year_key(year: int, stem: str) -> str:
    return f"y{year}:{stem}"


def _proper(found: Iterable[Word]) -> frozenset[str]:
    return frozenset(w.stem for w in found if w.is_capitalised and not kind_of_noun(w.text)) - _VAGUE


def _readings(text: str) -> Iterator[tuple[str, Name]]:
    qualifier = _QUALIFIER.search(text)
    found = words(_RANGE_END.sub("", text))
    years = frozenset(word.year for word in found if word.year)
    named = [word for word in found if word.stem and not word.year]
    if qualifier:
        named = [word for word in named if word.start < qualifier.start()]
    if not named or len(named) > LONGEST_NAME:
        return
    stems = [word.stem for word in named]
    standing = Standing.undated if years else Standing.qualified if qualifier else Standing.own
    yield name_key(stems), Name(standing, years, wording(named))
    if years and len(stems) > 1 and not qualifier:
        for skipped in (1, 2)[: len(stems) - 1]:
            omitted = frozenset(
                w.stem for w in named[:skipped] if not w.text.isupper() and w.text != "Summer"
            )
            yield name_key([str(min(years)), *stems[skipped:]]), Name(Standing.short, years, "", omitted)
    if len(stems) > 1 and named[0].text in ("Hurricane", "Typhoon", "Cyclone", "Operation"):
        yield name_key(stems[1:]), Name(Standing.undated, years, "")
