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
    is_common,
    likeness,
    singular,
    spelled_out,
    weight,
)
from eventkb.titles import title_key, typed_title

_MAX_WORDS = 24
_MAX_NAME_WORDS = 7
_MAX_RESPELLED = 3
_MAX_NAMED = 3
_MIN_COVERAGE = 0.65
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
        """The words that narrow a search most. Asking for one of them keeps the index from reading every event."""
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

    def respelled_searches(self, matches: Iterable[Match]) -> list[str]:
        """A query that allows for typing errors in the words which the first candidates leave unexplained."""
        known = {
            self.words[at] for match in matches if match.fit.coverage > 0.7 for at in match.fit.positions
        }
        unknown = [word for word in self.rare_words() if word not in known and edits_allowed(word)]
        fuzzy = " ".join(f"{word}~{edits_allowed(word)}" for word in unknown[-_MAX_RESPELLED:])
        return [f"+({_within(_NAME_FIELDS, fuzzy)}) title:({_forms(self.words)})"] if fuzzy else []

    def ranked(self, events: Iterable[Candidate], used: Collection[int] = ()) -> list[Match]:
        """The best match first. Words at the `used` positions already name another event."""
        matches = (self._match(event, used) for event in events)
        return sorted(matches, key=lambda match: (-match.score, match.event.title))

    def named(self, matches: Sequence[Match]) -> list[Match]:
        """The events that the text names, each by words of its own."""
        named: list[Match] = []
        used: set[int] = set()
        while len(named) < _MAX_NAMED and (matches := [m for m in matches if self._names(m.fit, used)]):
            named.append(matches[0])
            used |= matches[0].fit.positions
            matches = self.ranked((match.event for match in matches[1:]), used)
        return named

    def others(self, matches: Sequence[Match], named: Sequence[Match]) -> list[Candidate]:
        """The events that a text may mean instead of the named ones, or that its other words describe."""
        used = {at for match in named for at in match.fit.positions}
        rest = [match for match in matches if all(match.event is not own.event for own in named)]
        rivals = [
            match.event
            for match in rest
            if any(
                match.fit.positions & own.fit.positions and match.score >= _RIVAL * own.score for own in named
            )
        ]
        by_other_words = self.ranked((match.event for match in rest), used) if named else rest
        least = max(_DESCRIBED, by_other_words[0].score / 3) if rest else 0
        described = [match.event for match in by_other_words if match.score >= least]
        return list({event.title: event for event in (*rivals[:3], *described, *rivals)}.values())

    def overlap(self, text: str, skipped: Collection[int] = ()) -> float:
        """The weight of the words, other than those at `skipped` positions, that stand in a text."""
        folded = text.lower()
        wanted = {word for at, word in enumerate(self.words) if at not in skipped}
        return sum(weight(word) for word in wanted if _stands_in(word, folded))

    def _names(self, fit: Fit, used: set[int]) -> bool:
        own = [self.words[at] for at in fit.positions - used]
        if any(weight(word) == 1 for word in own):
            return fit.coverage >= _MIN_COVERAGE
        return fit.coverage == 1 and len(own) > bool(used)  # "Operation Storm", "War of 1812"

    def _match(self, event: Candidate, used: Collection[int]) -> Match:
        fits = [self._fit(event.title, used)]
        for name in {_QUALIFIER.sub("", event.title), *event.other_names}:
            fit = self._fit(name, used)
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
        if not found:
            return Fit()
        matched = sum(found.values())
        coverage = round(covered / sum(map(weight, words)), 3)
        together = len(found) / (max(found) - min(found) + 1)
        whole_phrase = len(found) == len(words) > 1 and together == 1
        score = (matched + 0.5 * whole_phrase) * coverage * (0.7 + 0.3 * together)
        return Fit(score, coverage, frozenset(found))

    def _places(self, word: str) -> list[tuple[float, int]]:
        if word not in self._alike:
            alike = ((likeness(typed, word), at) for at, typed in enumerate(self.words))
            self._alike[word] = [place for place in alike if place[0]]
        return self._alike[word]


def _stands_in(word: str, text: str) -> bool:
    stem = singular(word)[:6]
    return stem in text and bool(re.search(rf"\b{re.escape(stem)}" + r"\b" * (len(stem) < 4), text))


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
    return " ".join(dict.fromkeys(form for word in words for form in (word, singular(word))))


def _within(fields: Iterable[str], terms: str) -> str:
    return " ".join(field.format(terms) for field in fields)
