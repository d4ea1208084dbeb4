"""The names that an event can go by, each under the key that a phrase of that name would have."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from itertools import combinations, dropwhile, groupby, islice
from typing import NamedTuple

from eventkb.event_names import kind_of_name, kind_of_noun
from eventkb.events import Event
from eventkb.inference.linking.rarity import UNCOMMON, rarity_of
from eventkb.inference.linking.words import Word, words
from eventkb.stories import KnownEvent
from eventkb.titles import title_key

LONGEST_NAME = 8  # words, function words aside

_QUALIFIER = re.compile(r" \(([^()]*)\)$")
_RANGE_END = re.compile(r"(?<=\d{4})[–/-]\d\d\b")
# Events of these kinds go by their place or their proper name alone: "after Stalingrad", "since Katrina".
_KINDS_WITH_SITES = frozenset(["battle", "attack", "storm", "summit", "accident", "disaster", "sport"])


class Standing(Enum):
    """How a name relates to its event, from the firmest to the loosest."""

    own = "name"  # a title, a redirect, or a name in the lead that resembles the title
    bold = "name in the lead"  # one that has no word of the title
    qualified = "name without its qualifier"  # "Eastern Front" for "Eastern Front (World War II)"
    undated = "name without its year"  # "Jakarta bombings" for "2009 Jakarta bombings"
    short = "year and short name"  # "1994 World Cup" for "1994 FIFA World Cup"
    partial = "part of its name"  # "invasion of Sicily" for "Allied invasion of Sicily"
    site = "place or proper name alone"  # "Midway" for "Battle of Midway"
    anchor = "text of Wikipedia's links"  # "D-Day landings" for "Normandy landings"


class Name(NamedTuple):
    standing: Standing
    wording: str
    source: str  # the title or redirect that it is read from
    years: frozenset[int] = frozenset()  # those that the source holds
    omitted: frozenset[str] = frozenset()  # words of the source that the document must have elsewhere


def names_of(known: KnownEvent) -> Iterator[tuple[str, Name]]:
    """Keys and names, the firmer first."""
    event, anchors = known
    yield from _readings(event.title)
    for alias in event.aliases:
        found = words(without_qualifier(alias))
        if any(word.says_what or word.year or word.text.isupper() for word in found):
            yield from _readings(alias)
        else:  # a victim, a ship or a town that has no article of its own
            yield _site(event, found, Name(Standing.site, wording(found), event.title))
    yield from _names_in_the_lead(event)
    # A title that opens with its year is one of too many of that name.
    is_dated = event.title[0].isdigit()
    has_sites = family_of(event) in _KINDS_WITH_SITES and not is_dated
    if not is_dated:
        yield from _parts(event.title)
    for site in _sites(without_qualifier(event.title)) if has_sites else ():
        yield _site(event, site, Name(Standing.site, wording(site), event.title))
    for found in (words(_RANGE_END.sub("", text)) for text, _ in anchors):
        name = Name(Standing.anchor, wording(found), event.title)
        if any(word.says_what for word in found):
            if _is_telling(found):
                yield name_key(stems_of(found)), name
        elif has_sites and any(word.is_capitalised for word in found):
            yield _site(event, found, name)


def without_qualifier(title: str) -> str:
    return _QUALIFIER.sub("", _RANGE_END.sub("", title))


def family_of(event: Event) -> str:
    kind = kind_of_name(event.title)
    return family(event.kind if kind == "event" else kind)


def family(kind: str) -> str:
    """One word for the kinds that writers do not tell apart."""
    return "battle" if kind in ("campaign", "war", "operation") else kind


def stems_of(found: Iterable[Word]) -> list[str]:
    return [word.stem for word in found if word.is_content]


def name_key(stems: Iterable[str]) -> str:
    """One key for "Stalingrad battle" and "the Battle of Stalingrad"."""
    return " ".join(sorted(stems))


def site_key(stems: Iterable[str]) -> str:
    return f"@{name_key(stems)}"


def wording(found: Iterable[Word]) -> str:
    """Words as they are spelled and ordered, without case, years and any function word but "and"."""
    named = dropwhile(lambda word: not word.is_content, found)
    return " ".join(title_key(word.text) for word in named if word.is_content or word.text == "and")


def _site(event: Event, found: Sequence[Word], name: Name) -> tuple[str, Name]:
    # Unlike a place, a storm's name stands for the event in today's news too.
    return (name_key if family_of(event) == "storm" else site_key)(stems_of(found)), name


def _is_telling(found: Iterable[Word]) -> bool:
    """Whether words say more than "the war" or "civil war" does."""
    others = (word for word in found if word.is_content and not word.says_what)
    return any(word.is_proper or rarity_of(word.text) > UNCOMMON for word in others)


def _readings(source: str) -> Iterator[tuple[str, Name]]:
    """A name in full, and then the shorter forms that a year makes possible."""
    found = words(without_qualifier(source))
    named = [word for word in found if word.is_content]
    if not named or len(named) > LONGEST_NAME:
        return
    years = frozenset(word.year for word in words(source) if word.year)
    is_qualified = bool(_QUALIFIER.search(source))
    standing = Standing.undated if years else Standing.qualified if is_qualified else Standing.own
    yield name_key(stems_of(named)), Name(standing, wording(found), source, years)
    for skipped in range(min(len(named), 3) if years and not is_qualified else 0):
        omitted = frozenset(w.stem for w in named[:skipped] if not w.text.isupper() and w.text != "Summer")
        key = name_key([str(min(years)), *stems_of(named[skipped:])])
        yield key, Name(Standing.short, wording(named[skipped:]), source, years, omitted)


def _names_in_the_lead(event: Event) -> Iterator[tuple[str, Name]]:
    title = words(without_qualifier(event.title))
    for text in event.names:
        for key, name in islice(_readings(text), 1):
            stems = set(key.split())
            # A lead that sets "World War II" in bold does not rename "European theatre of World War II".
            if len(stems) > 1 and not stems < set(stems_of(title)):
                is_near = any(word.is_proper and word.stem in stems for word in title)
                yield key, name if is_near else name._replace(standing=Standing.bold)


def _parts(title: str) -> Iterator[tuple[str, Name]]:
    """The stretches of a title that have its first word for an event, and cut no later name short."""
    text = without_qualifier(title)
    found = words(text)
    named = [index for index, word in enumerate(found) if word.is_content]
    head = next((index for index in named if kind_of_noun(found[index].text)), None)
    if head is None or len(named) > LONGEST_NAME:
        return
    for first, last in combinations(named, 2):
        part = found[first : last + 1]
        is_cut = last > head and re.match(" [A-Z]", text[found[last].end :])
        if first <= head <= last and _is_telling(part) and not is_cut:
            yield name_key(stems_of(part)), Name(Standing.partial, wording(part), title)


def _sites(title: str) -> Iterator[list[Word]]:
    """The last proper name in a title, and any that "and" joins to it; each also without "Islands"."""
    runs = groupby(words(title), lambda word: word.is_capitalised and not kind_of_noun(word.text))
    for run in reversed([list(run) for is_name, run in runs if is_name]):
        yield run
        if len(run) > 1 and run[-1].stem == "island":
            yield run[:-1]
        if not title[: run[0].start].endswith(" and "):
            break
