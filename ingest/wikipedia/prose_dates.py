"""When an event took place, from its title, its lead and the dates in its categories.

A span that is too narrow shuts out the event's parts, so a doubtful one is widened and marked approximate.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from eventkb.date_text import find_dates, locate_dates
from eventkb.dates import MONTH_NAMES, Date, DateSpan, ordinal

_BEGINS = re.compile(
    r"\b(?:[Bb]eg[aiu]n\w*|start\w+|broke out|erupted|launched|commenc\w+|form(?:ed|ing)|developed|"
    r"originat\w+|(?:ran|last\w+) from)\b"
)
_ENDS = re.compile(
    r"\b(?:end(?:ed|ing)|conclud\w+|until|finished|dissipat\w+|surrendered|culminat\w+|\d+ to the|"
    r"to an? (?:end|close))\b"
)
_FROM = re.compile(r"\b(?:[Ff]rom|[Bb]etween) (?:\w+ ){0,3}$")
_UNTIL = re.compile(r"\b(?:until|to the|through)\b")
_LASTS = re.compile(r"\b(?:ran|last\w+|fought|waged|took place|occurred|duration)\b")
_OF_ITSELF = re.compile(
    r"(?:It|(?:The|This) (?:[\w-]+ )?(?:[Bb]attle|campaign|war|conflict|operation|offensive|siege|invasion|"
    r"[Uu]prising|revolt|rebellion|fighting|race|tournament|competition|event|protests|strike))\b"
)
_ONGOING = re.compile(r"\b(?:is|are) (?:an? |the )?(?:\w+ )?ongoing\b")
_ANOTHER_EVENT = re.compile(
    r"\b(?:since|until|[Aa]fter|before|[Ff]ollowing|than|surpass\w+|as of)(?: [^ ,;]+){0,7} \(?$|"
    r"\bthe War of $"
)
_AFTER_A_NAME = re.compile(r"\b(?:[A-Z]\w+|campaign|conflict) \($")
_COPULA = re.compile(r" (?:was|were|is|are) ")
_CATEGORY_YEAR = re.compile(r"^(\d{3,4}(?:–\d+)?(?: BC)?|\d+ BC)(?= |$)|\bin (\d{1,4}(?: BC)?)$")
_CATEGORY_MONTH = re.compile(rf"^((?:{'|'.join(MONTH_NAMES)}) \d{{4}}) (?:\w+ )?events\b")
_CATEGORY_DECADE = re.compile(r"^(\d{3}0s) ")
# How many days may lie between two dates in the story of one event.
_LONGEST_GAP = {"storm": 16, "battle": 45, "operation": 90, "protest": 120, "uprising": 365, "campaign": 365,
                "war": 3650, "sport": 30, "epidemic": 365, "crisis": 120}  # fmt: skip
_LONG_KINDS = ("war", "campaign", "uprising", "epidemic")


class _Mention(NamedTuple):
    span: DateSpan
    sentence: int
    before: str  # the words that lead up to it
    of_itself: bool  # the sentence is about the event as a whole
    of_another: bool  # in brackets after another name, as in "the Arn War (1801–1809)"


def read_prose_dates(
    title: str, sentences: Sequence[str], categories: Sequence[str], kind: str
) -> DateSpan | None:
    """The span that the lead gives, held to the dates that the title or the categories name."""
    titled = next(iter(find_dates(title)), None)
    if titled and kind == "storm season":  # storms form outside the official season that the lead gives
        return titled
    years, months = _filed(categories, kind)
    is_stated_outright = any(span.start.day for sentence in sentences[:1] for span in find_dates(sentence))
    frame = titled or (None if is_stated_outright else years)
    mentions = list(_mentions(title, sentences, frame))
    if titled:
        mentions = [mention for mention in mentions if mention.span.start.year >= titled.start.year - 1]
    elif not mentions:
        mentions = list(_mentions(title, sentences[:1], None))
    own = [mention for mention in mentions if not mention.of_another]
    if not own:
        if frame is None:
            around = _hull(mention.span for mention in mentions)
            return around and replace(around, approximate=True)
        decades = _filed_under(_CATEGORY_DECADE, categories) if kind == "war" and not titled else None
        return _narrowed(_widened(frame, [decades]), months)

    main = _main_mention(own, kind)
    span, begins = _extended(main, own, kind), _is_the_beginning(main)
    if _ONGOING.search(sentences[0]):
        return DateSpan(span.start, None, span.approximate)
    if months and begins and months.start == months.end and kind != "battle":
        months = None  # often only the month in which it began
    has_end = span != main.span and any(m.span.end == span.end and _ENDS.search(m.before) for m in own)
    if span.end and not (begins and has_end) and _may_be_one_phase(main, span, kind):
        told = own if frame else mentions if kind in (*_LONG_KINDS, "event") else []
        filed = months or titled or years or DateSpan(span.start, Date(span.end.year))
        span = _widened(span, [*(mention.span for mention in told), filed], keep_start=begins)
    elif titled and kind != "storm" and span.last_day // 10000 < titled.last_day // 10000:
        span = DateSpan(span.start, titled.end, span.approximate)
    return _narrowed(span, months)


def _filed(categories: Sequence[str], kind: str) -> tuple[DateSpan | None, DateSpan | None]:
    """The years that the categories name, and their months if those seem to cover the event."""
    months = _filed_under(_CATEGORY_MONTH, categories)
    months_years = months and DateSpan(Date(months.start.year), Date(months.last_day // 10000))
    years = _hull([_filed_under(_CATEGORY_YEAR, categories), months_years])
    return years, months if kind != "war" and years == months_years else None


def _filed_under(pattern: re.Pattern[str], categories: Sequence[str]) -> DateSpan | None:
    """The span of categories such as "Conflicts in 1942", "June 1942 events" or "1940s in Italy"."""
    found = (pattern.search(name) for name in categories[:100] if "stablish" not in name)
    return _hull(span for date in found if date for span in find_dates(f"in {date[date.lastindex or 0]}"))


def _mentions(title: str, sentences: Sequence[str], frame: DateSpan | None) -> Iterator[_Mention]:
    """The dates that may be the event's own. One without a year takes that of the date before it."""
    year = frame.start.year if frame and frame.last_day // 10000 - frame.start.year <= 1 else None
    fixed = frame is not None and frame.start == frame.end
    for index, sentence in enumerate(sentences):
        of_itself = index <= 1 or bool(_OF_ITSELF.match(sentence)) or title in sentence[: len(title) + 4]
        for start, span in _spans(sentence, year):
            before = sentence[max(0, start - 70) : start]
            is_aside = not span.start.day and span.start == span.end and _ANOTHER_EVENT.search(before)
            if is_aside or (frame and not span.overlaps(frame)):
                continue
            if not fixed and span.end and span.end.year - span.start.year <= 1:
                year = span.end.year
            past_its_name = index or _COPULA.search(sentence, 0, start)
            yield _Mention(
                span, index, before, of_itself, bool(past_its_name and _AFTER_A_NAME.search(before))
            )


def _spans(sentence: str, year: int | None) -> Iterator[tuple[int, DateSpan]]:
    """Each date's offset and span; "from 3 May until the city fell on 9 June" is one."""
    found = locate_dates(sentence, year=year)
    while found:
        start, end, span = found.pop(0)
        if found and span.start == span.end and _FROM.search(sentence[:start]):
            later_start, _, later = found[0]
            if _UNTIL.search(sentence, end, later_start) and later.last_day > span.last_day:
                span = replace(span, end=later.end)
                found.pop(0)
        yield start, span


def _main_mention(mentions: list[_Mention], kind: str) -> _Mention:
    main = mentions[0]
    for mention in mentions[1:]:
        if _refines(mention, main, kind):
            main = mention
    return main


def _is_the_beginning(mention: _Mention) -> bool:
    return mention.of_itself and bool(_BEGINS.search(mention.before))


def _may_be_one_phase(main: _Mention, span: DateSpan, kind: str) -> bool:
    """Whether the event probably outlasts the span."""
    if main.span.start != main.span.end and (main.of_itself or _LASTS.search(main.before)):
        return False
    if kind == "event":
        return not main.of_itself
    if kind not in (*_LONG_KINDS, "battle", "operation"):
        return False
    if _is_the_beginning(main):
        return span == main.span or kind in _LONG_KINDS
    return main.sentence > 1 or (kind in _LONG_KINDS and not (main.sentence == 0 and span.start.month))


def _widened(span: DateSpan, others: Iterable[DateSpan | None], *, keep_start: bool = False) -> DateSpan:
    wide = _hull([span, *others]) or span
    return _moved(span, span.start if keep_start else wide.start, wide.end)


def _narrowed(span: DateSpan, months: DateSpan | None) -> DateSpan:
    """An end that is only a year gives way to the categories' month in that year."""
    if not (months and months.end and span.overlaps(months)):
        return span
    start = months.start if span.start == Date(months.start.year) else span.start
    return _moved(span, start, months.end if span.end == Date(months.end.year) else span.end)


def _moved(span: DateSpan, start: Date, end: Date | None) -> DateSpan:
    if end and start == Date(end.year):
        end = start
    return span if (start, end) == (span.start, span.end) else DateSpan(start, end, approximate=True)


def _hull(spans: Iterable[DateSpan | None]) -> DateSpan | None:
    """From the first start to the last known end."""
    dates = [date for span in spans if span for date in (span.start, span.end) if date]
    if not dates:
        return None
    start, end = min(dates, key=lambda date: date.first_day), max(dates, key=lambda date: date.last_day)
    return DateSpan(start, end)


def _extended(main: _Mention, mentions: list[_Mention], kind: str) -> DateSpan:
    """From a single date to the last one in the story that follows it."""
    span = main.span
    begins = _BEGINS.search(main.before)
    is_whole_story = main.sentence == 0 and span.start.day and not begins and kind not in _LONG_KINDS
    if span.start != span.end or is_whole_story:
        return span
    gap = _LONGEST_GAP.get(kind, 0)
    for later, _, before, *_ in mentions[mentions.index(main) + 1 :]:
        if later.end is None or later.last_day <= span.last_day:
            continue
        if begins and kind != "storm" and _ENDS.search(before):
            return DateSpan(span.start, later.end, span.approximate)
        if (later.end.month or kind in _LONG_KINDS) and ordinal(later.last_day) - ordinal(
            span.last_day
        ) <= gap:
            span = DateSpan(span.start, later.end, span.approximate)
    return span


def _refines(mention: _Mention, vague: _Mention, kind: str) -> bool:
    """Whether a later mention gives the same span more precisely."""
    span, outer = mention.span, vague.span
    if _detail(span.start) <= _detail(outer.start) or not span.overlaps(outer):
        return False
    if outer.start == outer.end:
        return (
            mention.sentence <= 3 or _is_the_beginning(mention) or kind == "storm" or span.start != span.end
        )
    is_range = span.start != span.end and span.start.year == outer.start.year
    ends_alike = kind == "sport" or span.last_day // 10000 == outer.last_day // 10000
    return kind == "storm" or (is_range and ends_alike)


def _detail(date: Date) -> int:
    return bool(date.month) + bool(date.day)
