"""Which events a text names. The indexes propose candidates; the fit of their names decides."""

import math
import re
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from eventkb.qa.periods import Period
from eventkb.qa.words import (
    IGNORED,
    all_words,
    content_words,
    edits_allowed,
    forms,
    is_common,
    likeness,
    spelled_out,
    stem,
    weight,
)
from eventkb.titles import title_key, typed_title

_MAX_WORDS = 24
_MAX_NAME_WORDS = 7
_MAX_RESPELLED = 3
_MAX_NAMED = 3
_MIN_COVERAGE = 0.65
_EXPLAINED = 0.7
_SAME_WORD = 0.8  # the likeness of a typing error
_RIVAL = 0.7  # of a named event's score
_DESCRIBED = 0.35  # about one rare word in a summary
_QUALIFIER = re.compile(r" \([^()]*\)$|^\d{4}(?:–\d+)? |(?: of|,) \d{4}(?:–\d+)?$")
_NAME_FIELDS = ("title:({})^2", "aliases:({})", "names:({})")
_TEXT_FIELDS = ("title:({})", "summary:({})", "place:({})")


class Candidate(NamedTuple):
    """An event that an index proposed."""

    title: str
    other_names: list[str]
    kind: str
    stub: bool
    dates: str | None
    start: int | None
    end: int | None
    place: str | None
    summary: str | None
    url: str
    children: int
    links: int  # how often other articles link to it


class Fit(NamedTuple):
    """How well one name is spelled out in a text."""

    score: float = 0.0
    coverage: float = 0.0  # the share of the name that the text holds
    positions: frozenset[int] = frozenset()  # of the text's words that it accounts for
    telling: frozenset[int] = frozenset()  # those of them that match a rare word of the name


class Match(NamedTuple):
    event: Candidate
    fit: Fit
    score: float


class Matcher:
    """Compares one question or search with events."""

    def __init__(self, text: str, period: Period | None = None) -> None:
        self.text = text
        self.period = period
        self.words = (content_words(text) or tuple(all_words(text)))[:_MAX_WORDS]
        self._stems = {self.words.index(word): (stem(word), _pattern(stem(word))) for word in self.words}
        self._alike: dict[str, list[tuple[float, int]]] = {}

    def phrases(self) -> tuple[list[str], list[str]]:
        """Each run of words that could be a title: as keys, and in the cases that a redirect may have."""
        whole = typed_title(self.text)
        typed = {whole, *_runs(self.text)}
        keys = {*map(title_key, typed), *_runs(spelled_out(self.text))}
        spellings = {form for run in typed for form in (run[:1].upper() + run[1:], run.title())}
        spellings |= {run.upper() for run in typed if len(run) < 7}
        return sorted(keys), sorted(spellings)

    def rare_words(self) -> list[str]:
        """The words that narrow a search most. Requiring one keeps the index from reading every event."""
        for least in (1.0, 0.6):
            if rare := [word for word in self.words if weight(word) >= least]:
                return list(dict.fromkeys(rare))
        return []

    def searches(self) -> list[str]:
        """Lucene queries for the events' names and for what is said about them."""
        rare, every = _forms(self.rare_words()), _forms(self.words)
        if not rare:
            return [f"title:({every})"] if every else []
        return [
            f"+({_within(fields, rare)}) {fields[0].format(every)}" for fields in (_NAME_FIELDS, _TEXT_FIELDS)
        ]

    def further_searches(self, matches: Iterable[Match]) -> list[str]:
        """Queries for the words that no name explains yet: as typing errors, and as a description."""
        known = {self.words[at] for m in matches if m.fit.coverage > _EXPLAINED for at in m.fit.positions}
        unknown = [word for word in self.rare_words() if word not in known]
        every = _forms(self.words)
        respelled = [f"{word}~{edits_allowed(word)}" for word in unknown if edits_allowed(word)]
        searches = []
        if fuzzy := " ".join(respelled[-_MAX_RESPELLED:]):
            searches.append(f"+({_within(_NAME_FIELDS, fuzzy)}) title:({every})")
        if known and unknown:
            searches.append(f"+({_within(_TEXT_FIELDS, _forms(unknown))}) summary:({every})")
        return searches

    def ranked(self, events: Iterable[Candidate], used: Collection[int] = ()) -> list[Match]:
        """The best match first. Words at the `used` positions already name another event."""
        matches = (self._match(event, used) for event in events)
        return sorted(matches, key=lambda match: (-match.score, match.event.title))

    def choose(self, matches: Sequence[Match]) -> tuple[list[Match], list[Candidate]]:
        """The events that the text names, each by words of its own, and the others that it may be about."""
        named: list[Match] = []
        used: set[int] = set()
        rivals: list[Candidate] = []
        while len(named) < _MAX_NAMED:
            best = next((match for match in matches if _is_named(match, used, matches[0])), None)
            if best is None:
                break
            named.append(best)
            used |= best.fit.positions
            rest = [match for match in matches if match is not best]
            rivals += [
                match.event
                for match in rest
                if match.fit.positions & best.fit.positions and match.score >= _RIVAL * best.score
            ]
            matches = self.ranked((match.event for match in rest), used)
        described = [m.event for m in matches if m.score >= max(_DESCRIBED, matches[0].score / 3)]
        others = {event.title: event for event in (*rivals[:2], *described, *rivals)}
        for match in named:
            others.pop(match.event.title, None)
        return named, list(others.values())

    def overlap(self, text: str, skipped: Collection[int] = ()) -> float:
        """The weight of the words, other than those at `skipped` positions, that stand in a text."""
        folded = text.lower()
        return sum(
            weight(self.words[at])
            for at, (start, pattern) in self._stems.items()
            if at not in skipped and start in folded and pattern.search(folded)
        )

    def _match(self, event: Candidate, used: Collection[int]) -> Match:
        fits = [self._fit(event.title, used)]
        for name in {_QUALIFIER.sub("", event.title), *event.other_names}:
            fit = self._fit(name, used)
            if fit.telling or len(fit.positions) > 1:  # "Battle" alone is no other name for one
                fits.append(fit._replace(score=fit.score * 0.9))
        fit = max(fits, key=lambda fit: (fit.score, fit.coverage, sorted(fit.positions)))
        about = f"{event.title} {event.place or ''} {event.summary or ''}"
        score = fit.score + 0.4 * self.overlap(about, {*fit.positions, *used})
        if self.period and event.dates:
            score *= 1.15 if self.period.overlaps(event.start, event.end) else 0.6
        prominence = math.log1p(event.links + 3 * event.children)
        return Match(event, fit, score * (1 + 0.04 * prominence))

    def _fit(self, name: str, used: Collection[int]) -> Fit:
        words = content_words(name)
        found: dict[int, float] = {}
        telling = set()
        last, covered = -1, 0.0
        for word in words:
            free = [
                (alike, -abs(at - last - 1), at)
                for alike, at in self._places(word)
                if at not in found and (at not in used or is_common(word))
            ]
            if free:
                alike, _, last = max(free)
                found[last] = alike * weight(word)
                covered += weight(word) if alike >= _SAME_WORD else found[last]
                if weight(word) == 1:
                    telling.add(last)
        if not found:
            return Fit()
        matched = sum(found.values())
        coverage = round(covered / sum(map(weight, words)), 3)
        together = len(found) / (max(found) - min(found) + 1)
        whole_phrase = len(found) == len(words) > 1 and together == 1
        score = (matched + 0.5 * whole_phrase) * coverage * (0.7 + 0.3 * together)
        return Fit(score, coverage, frozenset(found), frozenset(telling))

    def _places(self, word: str) -> list[tuple[float, int]]:
        if word not in self._alike:
            alike = ((likeness(typed, word), at) for at, typed in enumerate(self.words))
            self._alike[word] = [place for place in alike if place[0]]
        return self._alike[word]


def _is_named(match: Match, used: set[int], best: Match) -> bool:
    fit = match.fit
    if fit.coverage == 1:  # even in common words, as "Operation Storm" and "War of 1812" are
        return bool(fit.telling - used) or len(fit.positions - used) > bool(used)
    return bool(fit.telling - used) and fit.coverage >= _MIN_COVERAGE and match.score >= best.score / 2


def _pattern(start: str) -> re.Pattern[str]:
    """A short word must stand whole; a longer one may go on."""
    return re.compile(rf"\b{re.escape(start)}" + (r"s?\b" if len(start) < 4 else ""))


def _runs(text: str) -> list[str]:
    words = [word.strip('?!.,;:"“”') for word in text.split()[: 2 * _MAX_WORDS]]
    telling = [word.lower() not in IGNORED for word in words]
    return [
        " ".join(words[first : last + 1])
        for first in range(len(words))
        if telling[first] or words[first].lower() == "the"
        for last in range(first, min(first + _MAX_NAME_WORDS, len(words)))
        if telling[last] or words[last].lower() == "i"
    ]


def _forms(words: Iterable[str]) -> str:
    return " ".join(sorted({form for word in words for form in forms(word)}))


def _within(fields: Iterable[str], terms: str) -> str:
    return " ".join(field.format(terms) for field in fields)
