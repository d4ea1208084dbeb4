"""What the default model knows of one event. It depends on that event's article alone."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from eventkb.dates import OPEN_END, Date, ordinal
from eventkb.event_names import kind_of_name
from eventkb.inference.subevents.cues import without_asides
from eventkb.pairs import Facts, Pair

Span = tuple[float, float]  # first and last day, counted from year 0

_WORD = re.compile(r"[^\W_]+")
_NAME = re.compile(r"(?<=[^.] )[A-ZÀ-Þ][^\W\d_]{2,}")
_QUALIFIER = re.compile(r" \([^()]*\)$")
_FILLERS = frozenset(("the", "of", "in", "at", "on", "and", "to", "for", "a", "an", "s", "|"))
_MILITARY = re.compile(" (?:wars?|battles?|conflicts?|military|army|naval) ")
_OPEN_UNTIL = Date(2030).first_day
# How many other events an event of each kind tends to hold.
_BREADTH = {"war": 3, "storm season": 3, "campaign": 2, "crisis": 2, "uprising": 2, "epidemic": 2}
_BREADTH |= {"battle": 0, "attack": 0, "storm": 0, "accident": 0}


@dataclass(frozen=True, slots=True)
class Profile:
    """Names and text are lower-case phrases padded with spaces, so that `in` matches whole words."""

    title: str
    stemmed_title: str
    name: str  # the title without its qualifier
    other_names: tuple[str, ...]
    words: frozenset[str]  # of the title
    numbers: frozenset[str]  # of the title
    military: bool  # its summary or a category speaks of warfare
    head: str  # the kind that the title suggests
    breadth: int
    theatre: bool
    summary: str
    proper_names: frozenset[str]  # of the title and the summary
    categories: frozenset[str]
    category_text: str
    category_words: frozenset[str]
    targets: frozenset[int]
    lead_targets: frozenset[int]
    event_targets: frozenset[int]
    setting: frozenset[int]  # the events that its opening links to
    topics: frozenset[int]  # the pages that its sections summarise
    span: Span | None
    prose_span: Span | None
    year_only: bool  # its span is a calendar year, as when nothing more exact is known
    dated_by_infobox: bool


def profile_pairs(pairs: Sequence[Pair], facts: Mapping[str, Facts]) -> list[tuple[Profile, Profile]]:
    profiles = {title: _profile(facts[title]) for title in {title for pair in pairs for title in pair[:2]}}
    return [(profiles[pair.a], profiles[pair.b]) for pair in pairs]


def _profile(facts: Facts) -> Profile:
    title = phrase(facts.title)
    words = stems(title)
    categories = [phrase(without_asides(category)) for category in facts.categories]
    category_text = "|".join(categories)
    summary = phrase(without_asides(facts.summary))
    year = Date((facts.start or 0) // 10000)
    head = kind_of_name(facts.title)
    return Profile(
        title=title,
        stemmed_title=title.replace("s ", " "),
        name=phrase(_QUALIFIER.sub("", facts.title)),
        other_names=tuple(name for name in map(phrase, facts.names) if name.count(" ") > 2),
        words=words,
        numbers=frozenset(word for word in words if word[0].isdigit()),
        military=bool(_MILITARY.search(f"{summary}{category_text}")),
        head=head,
        breadth=_BREADTH.get(head, 1),
        theatre=not words.isdisjoint(("theatre", "theater", "front")),
        summary=summary,
        proper_names=frozenset(
            name[:5].lower() for name in _NAME.findall(f"x {facts.title} {facts.summary}")
        ),
        categories=frozenset(categories),
        category_text=category_text,
        category_words=stems(category_text),
        targets=frozenset(facts.targets),
        lead_targets=frozenset(facts.lead_targets),
        event_targets=frozenset(facts.event_targets),
        setting=frozenset(facts.opening_targets).intersection(facts.event_targets),
        topics=frozenset(facts.hatnote_targets),
        span=_span(facts.start, facts.end),
        prose_span=_span(facts.prose_start, facts.prose_end),
        year_only=(facts.start, facts.end) == (year.first_day, year.last_day),
        dated_by_infobox=facts.infobox and facts.start is not None,
    )


def phrase(text: str) -> str:
    words = _WORD.findall(text.lower())
    return f" {' '.join(words[1:] if words[:1] == ['the'] else words)} "


def log_days(span: Span) -> float:
    return math.log(span[1] - span[0] + 1)


def stems(text: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in text.split() if word not in _FILLERS)


def _span(start: int | None, end: int | None) -> Span | None:
    if start is None or end is None:
        return None
    first = ordinal(start)
    return first, max(first, ordinal(_OPEN_UNTIL if end == OPEN_END else end))
