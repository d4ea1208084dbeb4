"""Recognises an event without an infobox: a logistic regression over cues in the title, lead and categories.

The cues are of kinds of words, never of words, so that what is learned on battles holds for elections.
"""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

from eventkb.date_text import find_dates
from eventkb.event_names import (
    PLURAL_NOUNS,
    has_event_head,
    is_dated,
    is_sure_noun,
    kind_of_name,
    reads_as_event,
)
from eventkb.ingest.wikipedia.lead import Lead

WEIGHTS_FILE = Path(__file__).parent / "data" / "recognition.json"
# The log-odds that a page must reach. A false event costs more than a missed one.
THRESHOLD = 1.0

_YEAR = re.compile(r"(?<!\d)(?:1\d{3}|20\d\d)(?![\ds])|\d BC")
_OCCURRENCE = re.compile(
    r"\b(?:took place|take place|occurr?ed|happened|broke out|erupted|struck|crashed|lasted|"
    r"(?:was|were|being|be) (?:\w+ )?(?:held|fought|contested|staged|waged|launched|played)|"
    r"(?:began|started) on|(?:held|fought|played|contested) (?:on|from|between))\b"
)
_CURRENT = re.compile(r"\b(?:ongoing|current|upcoming|scheduled|\d+(?:st|nd|rd|th))\b")
_RECURS = re.compile(r"\b(?:annual(?:ly)?|biennial|yearly|recurring|(?:every|each) (?:\w+ )?years?)\b")
# Pages that have all the cues of an event, being about one: its results, one team's part in it, a year.
_TOPIC_TITLE = re.compile(
    r"(?i:\b(?:history|lists?|timeline|order of battle|results|statistics|squads|rosters?|polling|"
    r"medal table|reactions|aftermath|casualties|in popular culture|theories|memorial|museum)\b)|"
    r"^(?:AD )?\d+s?(?: BC)?$|^[\d–]+s? in |"
    r"^(?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]* \d+$| team$"
)
_NEVER_HAPPENED = re.compile(
    r"\b(?:plan|proposal|bid|type|form|concept|debate|wreck)$|\b(?:fictional|hypothetical)\b"
)
_ONE_ENTRANT = re.compile(
    r"\b(?:competed|participated|took part|sent|was represented|will compete) (?:at|in|a) "
)
_DATED_CATEGORY = re.compile(r"^\d{1,4}(?:–\d+)?(?: BC)? (?:in |[a-z])|\bin \d{1,4}(?: BC)?$|^\w+ \d{4} ev")
_CATEGORY_HEAD_END = re.compile(
    r" (?:of|in|involving|by|at|on|during|against|from|for|about|set|based|\w+ed) "
)
_THINGS = re.compile(
    r"births|people|films|albums|songs|singles|novels|books|works|episodes|ships|(?:dis)?establishments|"
    r"characters|companies|treaties|legislation|poems|paintings|plays|introductions|architecture|structures|"
    r"organi[sz]ations|formations|units|terminology|terms|concepts|fiction|mythology|debuts|endings|documents"
)


def is_candidate(title: str, categories: Sequence[str]) -> bool:
    """Whether the title or a category hints at an event. The lead of any other page need not be read."""
    if has_event_head(title) or _YEAR.search(title):
        return True
    names = " ".join(categories)
    is_person = " births" in names or "Living people" in names
    return not is_person and not PLURAL_NOUNS.isdisjoint(names.lower().split())


def is_event(lead: Lead, weights: Mapping[str, float] | None = None) -> bool:
    """Whether a page describes one event."""
    if not (lead.opening and is_candidate(lead.title, lead.categories) and _has_one_occurrence(lead)):
        return False
    weights = weights or _shipped_weights()
    return sum(weights.get(cue, 0.0) for cue in cues(lead)) >= THRESHOLD


def cues(lead: Lead) -> list[str]:
    """The names of the cues that a page shows."""
    found = (*_title_cues(lead.title), *_opening_cues(lead), *_category_cues(lead.categories[:100]))
    return ["bias", *(name for name, holds in found if holds)]


def _has_one_occurrence(lead: Lead) -> bool:
    """Rules out series, concepts and topics. They seldom have an infobox, so training never sees them."""
    title = lead.title
    if _TOPIC_TITLE.search(title) or (" the " in title and _ONE_ENTRANT.search(lead.opening)):
        return False
    if title.endswith("season"):
        return reads_as_event(title)
    verb, phrase = lead.definition
    if _NEVER_HAPPENED.search(phrase):
        return False
    if is_dated(title):
        return True
    if verb in ("is", "are") and _RECURS.search(lead.opening):
        return False
    if reads_as_event(title):
        is_past = verb in ("was", "were") or bool(_OCCURRENCE.search(lead.opening))
        return is_past or any(map(_YEAR.search, (*lead.first_paragraph, *lead.categories)))
    dates = find_dates(" ".join(lead.first_paragraph[:2]))
    is_contest = kind_of_name(title) in ("sport", "festival")
    return any(span.start.month for span in (find_dates(lead.opening) if is_contest else dates))


def _title_cues(title: str) -> Iterator[tuple[str, object]]:
    yield "title reads as an event", reads_as_event(title)
    yield "title has an event noun as head", has_event_head(title)
    yield "title has a year", _YEAR.search(title)


def _opening_cues(lead: Lead) -> Iterator[tuple[str, object]]:
    verb, phrase = lead.definition
    two_sentences = " ".join(lead.first_paragraph[:2])
    dates = find_dates(two_sentences)
    yield "defined by an event noun", lead.defining_noun
    # An "event" or "race" in the past tense is one event; in the present it is often a series.
    is_past_event = lead.defining_noun in ("event", "race", "match", "tournament") and verb == "was"
    yield "defined by a noun that only names events", is_sure_noun(lead.defining_noun) or is_past_event
    yield "defined by another noun", phrase.startswith(("a ", "an ", "the ")) and not lead.defining_noun
    yield "defined in the present tense", verb in ("is", "are") and not _CURRENT.search(phrase)
    yield "opening says that it happened", _OCCURRENCE.search(two_sentences)
    yield "opening starts with a date", re.match(r"(?:On|In|From|Between) (?:\w+ ){0,4}\d", lead.opening)
    yield "opening has a day or month", any(span.start.month for span in dates)


def _category_cues(categories: Sequence[str]) -> Iterator[tuple[str, object]]:
    heads = {name: _CATEGORY_HEAD_END.split(name)[0].rpartition(" ")[2].lower() for name in categories}
    things = [name for name, head in heads.items() if _THINGS.fullmatch(head) or name.endswith("video games")]
    events = [name for name, head in heads.items() if head in PLURAL_NOUNS and name not in things]
    yield "a category of events", events
    yield "mostly categories of events", len(events) * 2 > len(categories)
    yield "a dated category of events", any(map(_YEAR.search, events))
    yield "a category of a year", any(map(_DATED_CATEGORY.search, set(categories) - set(things)))
    yield "a category of things", things


@cache
def _shipped_weights() -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS_FILE.read_bytes())
    return weights
