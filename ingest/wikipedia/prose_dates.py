"""When an event took place, from its title, its lead and the years of its categories."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from eventkb.date_text import find_dates, locate_dates
from eventkb.dates import Date, DateSpan

_BEGINS = re.compile(
    r"\b(?:beg[aiu]n\w*|start\w+|broke out|erupted|launched|commenc\w+|form(?:ed|ing)|developed|"
    r"originat\w+|(?:ran|last\w+) from)\b"
)
_ENDS = re.compile(
    r"\b(?:end(?:ed|ing)|conclud\w+|until|finished|dissipat\w+|surrendered|culminat\w+|\d+ to the)\b"
)
_ONGOING = re.compile(r"\b(?:is|are) (?:an? |the )?(?:\w+ )?ongoing\b")
_ANOTHER_EVENT = re.compile(
    r"\b(?:since|until|after|before|following|than|surpass\w+)(?: [^ ,;]+){0,7} \(?$|\bthe War of $"
)
_CATEGORY_YEAR = re.compile(r"^(\d{3,4}(?:–\d+)?(?: BC)?|\d+ BC)(?= |$)|\bin (\d{1,4}(?: BC)?)$")
# How many days may lie between two dates in the story of one event.
_LONGEST_GAP = {"storm": 16, "battle": 45, "operation": 90, "protest": 120, "uprising": 365, "campaign": 365,
                "war": 3650, "sport": 30, "epidemic": 365}  # fmt: skip
_LONG_KINDS = ("war", "campaign", "uprising", "epidemic")


class _Mention(NamedTuple):
    span: DateSpan
    sentence: int
    before: str  # the words that lead up to it


def read_prose_dates(
    title: str, sentences: Sequence[str], categories: Sequence[str], kind: str
) -> DateSpan | None:
    """The span that the lead gives, held to the years that the title or the categories name."""
    titled = next(iter(find_dates(title)), None)
    if titled and kind == "storm season":  # storms form outside the official season that the lead gives
        return titled
    filed = _category_years(categories)
    is_stated_outright = any(span.start.day for sentence in sentences[:1] for span in find_dates(sentence))
    frame = titled or (None if is_stated_outright else filed)
    mentions = list(_mentions(sentences, frame))
    if not mentions and not titled:
        mentions = list(_mentions(sentences[:1], None))
    if not mentions:
        return frame
    main = _main_mention(mentions, kind)
    span = _extended(main, mentions, kind)
    if _ONGOING.search(sentences[0]):
        return DateSpan(span.start, None, span.approximate)
    has_end = span != main.span and any(m.span.end == span.end and _ENDS.search(m.before) for m in mentions)
    if not (has_end and _is_the_beginning(main)) and _may_be_one_phase(main, span, kind):
        others = [mention.span for mention in mentions if frame or kind in _LONG_KINDS]
        years = titled or filed or DateSpan(span.start, Date(span.last_day // 10000))
        return _widened(span, [*others, years] if span.end else [], keep_start=_is_the_beginning(main))
    if titled and kind != "storm" and span.last_day // 10000 < titled.last_day // 10000:
        return DateSpan(span.start, titled.end, span.approximate)
    return span


def _category_years(categories: Sequence[str]) -> DateSpan | None:
    """The years of categories such as "Conflicts in 1942" and "1943 in Italy"."""
    found = (_CATEGORY_YEAR.search(name) for name in categories[:100] if "stablish" not in name)
    spans = [span for year in found if year for span in find_dates(f"in {year[1] or year[2]}")]
    if not spans:
        return None
    first, last = min(span.start.year for span in spans), max(span.last_day for span in spans) // 10000
    return DateSpan(Date(first), Date(last))


def _mentions(sentences: Sequence[str], frame: DateSpan | None) -> Iterator[_Mention]:
    """The dates that may be the event's own. One without a year takes that of the date before it."""
    year = frame.start.year if frame and frame.start == frame.end else None
    fixed = year is not None
    for index, sentence in enumerate(sentences):
        for start, _, span in locate_dates(sentence, year=year):
            before = sentence[max(0, start - 70) : start]
            is_aside = not span.start.day and span.start == span.end and _ANOTHER_EVENT.search(before)
            if is_aside or (frame and not span.overlaps(frame)):
                continue
            if not fixed and span.end and span.end.year - span.start.year <= 1:
                year = span.end.year
            yield _Mention(span, index, before)


def _main_mention(mentions: list[_Mention], kind: str) -> _Mention:
    main = mentions[0]
    for mention in mentions[1:]:
        if _refines(mention, main, kind):
            main = mention
    return main


def _is_the_beginning(mention: _Mention) -> bool:
    return mention.sentence <= 1 and bool(_BEGINS.search(mention.before))


def _may_be_one_phase(main: _Mention, span: DateSpan, kind: str) -> bool:
    """Whether the event probably outlasts the span. Too narrow a span would shut out its sub-events."""
    stated_whole = main.sentence <= 1 and main.span.start != main.span.end
    if stated_whole or kind not in (*_LONG_KINDS, "battle", "operation"):
        return False
    if _is_the_beginning(main):
        return span == main.span or kind in _LONG_KINDS
    return main.sentence > 1 or (kind in _LONG_KINDS and not (main.sentence == 0 and span.start.day))


def _widened(span: DateSpan, others: list[DateSpan], *, keep_start: bool) -> DateSpan:
    starts = [span.start] if keep_start else [span.start, *(other.start for other in others)]
    ends = [other.end for other in (span, *others) if other.end]
    start = min(starts, key=lambda date: date.first_day)
    end = max(ends, key=lambda date: date.last_day, default=None)
    if end and start == Date(end.year):
        end = start
    return span if (start, end) == (span.start, span.end) else DateSpan(start, end, approximate=True)


def _extended(main: _Mention, mentions: list[_Mention], kind: str) -> DateSpan:
    """From a single date to the last one in the story that follows it."""
    span = main.span
    begins = _BEGINS.search(main.before)
    is_whole_story = main.sentence == 0 and span.start.day and not begins and kind not in _LONG_KINDS
    if span.start != span.end or is_whole_story:
        return span
    gap = _LONGEST_GAP.get(kind, 0)
    for later, _, before in mentions[mentions.index(main) + 1 :]:
        if later.end is None or later.last_day <= span.last_day:
            continue
        if begins and kind != "storm" and _ENDS.search(before):
            return DateSpan(span.start, later.end, span.approximate)
        if (later.end.month or kind in _LONG_KINDS) and _days(later.last_day) - _days(span.last_day) <= gap:
            span = DateSpan(span.start, later.end, span.approximate)
    return span


def _refines(mention: _Mention, vague: _Mention, kind: str) -> bool:
    """Whether a later mention gives the same span more precisely."""
    span, outer = mention.span, vague.span
    if _detail(span.start) <= _detail(outer.start) or not span.overlaps(outer):
        return False
    if outer.start == outer.end:
        return mention.sentence <= 3 or kind == "storm" or span.start != span.end
    is_range = span.start != span.end and span.start.year == outer.start.year
    ends_alike = kind == "sport" or span.last_day // 10000 == outer.last_day // 10000
    return kind == "storm" or (is_range and ends_alike)


def _detail(date: Date) -> int:
    return bool(date.month) + bool(date.day)


def _days(day_number: int) -> int:
    """A count of days that is good enough to compare gaps."""
    date = Date.from_number(day_number)
    return date.year * 365 + (date.month or 0) * 30 + (date.day or 0)
