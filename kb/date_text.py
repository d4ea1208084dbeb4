"""Reads dates and ranges of dates as people write them: "3–5 July 1863", "July 4, 1776", "c. 31 BC"."""

import calendar
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from eventkb.dates import MONTH_NAMES, Date, DateSpan

_MONTHS = {name[:3].lower(): number for number, name in enumerate(MONTH_NAMES, 1)}
_MONTH = (
    r"(?:Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sep(?:t(?:ember)?)?|"
    r"Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?)\b\.?"
)
_DAY = r"(?:3[01]|[12]\d|0?[1-9])(?!\d)"
_ORDINAL = r"(?:st|nd|rd|th)?"
_ERA = r"(?:B\.?C\.?(?:E\.?)?|A\.?D\.?|C\.?E\.?)(?![A-Za-z])"
# After a month, a small number is a day of the next date or of a list, and no year.
_NOT_A_DAY = rf"(?:(?<=\d\d\d)|(?<=[4-9]\d|3[2-9])|(?![ ]{_MONTH}|[ ]?[-–,&]|[ ]and))"
# One side of a range. Any part may be missing, to be supplied by the other side.
_POINT = re.compile(
    rf"""(?=[\dJFMASOND])(?<![\w$£€#])(?<!\d[.,:])(?:
        (?P<iso>\d{{4}}[-/.]\d\d?[-/.]\d\d?)(?!\d)
      | (?:(?P<day>{_DAY}){_ORDINAL}[ ](?:of[ ])?(?P<month>{_MONTH})
          | (?P<us_month>{_MONTH})(?:[ ](?:the[ ])?(?P<us_day>{_DAY}){_ORDINAL}(?!\w|[ ]{_ERA}))?)
        (?:(?:,[ ]?|[ ]of[ ]|[ ])(?:A\.?D\.?[ ])?(?P<year>\d{{1,4}})(?!\w|[.,:]\d\d){_NOT_A_DAY})?
      | (?P<anno>A\.?D\.?[ ])?(?P<number>\d{{1,4}})(?P<ordinal>st|nd|rd|th|s)?(?![\d%]|[.,:]\d)
    )(?:[ ]?(?P<era>{_ERA}))?(?!\w)""",
    re.VERBOSE,
)
_JOINER = re.compile(
    r",? ?(?:[-–—−‒/&;]|--|(?:up )?(?:to|until|till|through|thru)|and|or|,) ?"
    r"(?:(?:the|on|in|at least|early|late|mid|about|around|ca?\.|circa|spring|summer|autumn|fall|winter|"
    r"end of|of|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day,?)[ -]?){0,3}",
    re.IGNORECASE,
)
_OPEN_END = re.compile(
    r" ?(?:[-–—−]|to|until) ?(?:the )?(?:present|ongoing|current|now|today|date)\b|[ ,(]{0,3}ongoing\b|[–-]$",
    re.IGNORECASE,
)
_SINCE = re.compile(r"\bsince (?:\w+[ -])?$", re.IGNORECASE)
_ABOUT = re.compile(r"(?:\b(?:c|ca|circa|about|around|approx|approximately|probably)\.?|~) ?$", re.IGNORECASE)
_YEAR_CUE = re.compile(r"(?:\b(?:in|of|year|c\.|circa|from|between|during|until)|\() ?$", re.IGNORECASE)
_UNIT = re.compile(
    r"[ -](?:men|people|soldiers|troops|ships|km|kilomet|met(?:re|er)|m\b|mi\b|miles?|feet|ft|tons?\b|hours?|"
    r"hrs|days?|weeks?|months?|years?|minutes?|UTC|GMT|AH\b|[ap]\.?m\b|deaths|killed|aircraft|passengers|mph|"
    r"mbar|hPa|votes|seats|civilians|others|of\b)"
)
_ENDS_CLAUSE = re.compile(r"[.,;)]|$| (?:[a-z]+ed|in|at|on|near|between|during|when|by|and|as|was|the)\b")
_CENTURY = re.compile(rf"\b(\d\d?)(?:st|nd|rd|th)[ -]century(?: ({_ERA}))?", re.IGNORECASE)
_ASIDE = re.compile(r" ?(?:\([^()]*\)|\[[^\[\]]*\])")
_CLOCK = re.compile(
    r"(?:(?<=[\d.m]) ?[–-] ?(?=\d\d?:)|\bat |T|\b)\d\d?:\d\d(?::\d\d)?(?: ?[ap]\.?m\b\.?|Z)?"
    r"(?: [A-Z]{2,4}T\b| UTC)?,?"
)
_NUMERIC = re.compile(r"(\d\d?)[./-](\d\d?)[./-](\d{4})")
_ISO_PART = re.compile(r"(-\d{4}|\d{4})(?:-(0[1-9]|1[0-2])(?:-(\d\d))?)?")
_WORD = re.compile(r"[A-Za-z][A-Za-z.]*")
_LAST_YEAR = 2200


@dataclass(slots=True)
class _Point:
    """A date as written, with its place in the text."""

    start: int
    end: int
    year: int | None = None
    month: int | None = None
    day: int | None = None
    number: str = ""  # stands alone: a day or a year, as its neighbours decide
    era: str = ""
    decade: bool = False


def parse_dates(text: str, *, year: int | None = None) -> DateSpan | None:
    """The span that a date field or a typed date covers, or None if it holds no date with a year.

    "4/6/1942" gives None too: it is April in one country and June in another. `year` completes a
    date such as "4 June".
    """
    text = " ".join(_CLOCK.sub("", text).split())
    if iso := _ISO_PART.fullmatch(text):
        return _single(*(int(part) if part else None for part in iso.groups()))
    if numeric := _NUMERIC.fullmatch(text):
        first, second, stated = map(int, numeric.groups())
        if "." in text or first > 12 or first == second:
            return _single(stated, second, first)
        return _single(stated, first, second) if second > 12 else None
    text = _WORD.sub(_usual_case, text)
    bare = _ASIDE.sub("", text)
    for reading, default_year in ((bare, None), (text, None), (bare, year)):
        if spans := list(_spans(reading, default_year, in_prose=False)):
            return _covering(spans)
    return _century(text)


def find_dates(prose: str) -> list[DateSpan]:
    """Every date or range with a year in running text, in order of appearance."""
    return [span for _, _, span in locate_dates(prose)]


def locate_dates(prose: str, *, year: int | None = None) -> list[tuple[int, int, DateSpan]]:
    """As `find_dates`, each after its start and end offset. `year` completes dates that have none."""
    return list(_spans(prose.replace("\xa0", " "), year, in_prose=True))


def _usual_case(word: re.Match[str]) -> str:
    """Months and eras as prose spells them, whichever way they were typed."""
    if re.fullmatch(_ERA, word[0].upper()):
        return word[0].upper()
    return word[0].capitalize() if re.fullmatch(_MONTH, word[0].capitalize()) else word[0]


def _single(year: int | None, month: int | None = None, day: int | None = None) -> DateSpan | None:
    date = _valid(year, month, day)
    return DateSpan(date, date) if date else None


def _valid(year: int | None, month: int | None, day: int | None) -> Date | None:
    if year is None or year > _LAST_YEAR or (month is not None and not 1 <= month <= 12):
        return None
    # Every fourth year is a leap year in the Julian calendar, in which older dates are given.
    if month and day is not None and not 1 <= day <= calendar.monthrange(2000 + year % 4, month)[1]:
        return None
    return Date(year, month, day if month else None)


def _century(text: str) -> DateSpan | None:
    if not (century := _CENTURY.search(text)) or not 1 <= int(century[1]) <= 21:
        return None
    last = int(century[1]) * 100
    first, last = (1 - last, 100 - last) if (century[2] or "").startswith("B") else (last - 99, last)
    return DateSpan(Date(first), Date(last), approximate=True)


def _covering(found: list[tuple[int, int, DateSpan]]) -> DateSpan:
    """From the first span to the end of its last phase. Other readings and later dates are remarks."""
    first = span = found[0][2]
    for _, _, later in found[1:]:
        if later.end is None or span.end is None or later.first_day <= first.first_day:
            continue
        is_phase = later.start != later.end or (first.start == first.end and later.start.month)
        goes_further = later.end.first_day > span.last_day
        if is_phase and goes_further and later.start.year - span.end.year < 100:
            span = replace(span, end=later.end)
    return span


def _points(text: str) -> Iterator[_Point]:
    for match in _POINT.finditer(text):
        point = _Point(match.start(), match.end(), era=(match["era"] or match["anno"] or "")[:1])
        if match["iso"]:
            point.year, point.month, point.day = map(int, re.split(r"\D", match["iso"]))
        elif match["number"]:
            point.number, point.decade = match["number"], match["ordinal"] == "s"
            if match["ordinal"] and not point.decade:
                point.number, point.day = "", int(match["number"])
        else:
            point.month = _MONTHS[(match["month"] or match["us_month"])[:3].lower()]
            day = match["day"] or match["us_day"]
            point.day = int(day) if day else None
            point.year = int(match["year"]) if match["year"] else None
        yield point


def _spans(text: str, year: int | None, *, in_prose: bool) -> Iterator[tuple[int, int, DateSpan]]:
    """Groups the points that dashes or words such as "to" join, and reads each group as one span."""
    group: list[_Point] = []
    for point in (*_points(text), None):
        if group and (point is None or not _joined(text, group, point, in_prose)):
            if span := _span(text, group, year, in_prose):
                yield group[0].start, group[-1].end, span
            group = []
        if point:
            group.append(point)


def _joined(text: str, group: list[_Point], point: _Point, in_prose: bool) -> bool:
    last = group[-1]
    joiner = text[last.end : point.start]
    if joiner == " " and len(point.number) == 4 and len(group) > 1 and last.year is None:
        return any(other.month for other in group)  # the year of "May 29–31 2015"
    if len(group) > 12 or len(joiner) > 40 or not _JOINER.fullmatch(joiner):
        return False
    if point.number and _UNIT.match(text, point.end) and not (len(point.number) == 4 and last.day):
        return False
    if last.year is None and len(last.number) <= 2 and not last.era:
        return True
    if joiner.strip() in (",", ";") or (len(group) > 1 and last.year is not None):
        return False
    if in_prose and "and" in joiner:
        return "between" in text[max(0, group[0].start - 24) : group[0].start].lower()
    return True


def _span(text: str, group: list[_Point], year: int | None, in_prose: bool) -> DateSpan | None:
    before = text[max(0, group[0].start - 24) : group[0].start]
    if not any(point.month or point.era for point in group) and not _are_years(text, group, before, in_prose):
        return None
    _place_numbers(group)
    if group[0].day and all(point.year is None for point in group):
        group[0].year = year
    _share_parts(group)
    first, last = group[0], group[-1]
    start = _valid(first.year, first.month, first.day)
    end = _valid(last.year and last.year + 9 if last.decade else last.year, last.month, last.day)
    if start is None or (in_prose and 0 < start.year < 32 and not (first.era or last.era)):
        return None
    if end is None or end.last_day < start.first_day:
        end = start
    is_open = _OPEN_END.match(text, last.end) or (len(group) == 1 and _SINCE.search(before))
    approximate = bool(_ABOUT.search(before)) or first.decade or " or " in text[first.end : last.start]
    return DateSpan(start, None if is_open else end, approximate)


def _are_years(text: str, group: list[_Point], before: str, in_prose: bool) -> bool:
    """Whether numbers with no month or era beside them are years rather than counts."""
    number, end = group[0].number, group[-1].end
    if not number or number[0] == "0" or (_UNIT.match(text, end) and not text.startswith(" of", end)):
        return False
    if not in_prose:
        return len(number) > 2 or not text[end:].strip(" .?")
    if len(number) == 4:
        return not before.endswith(("Flight ", "No. ", "Resolution ", "Hill "))
    return len(number) == 3 and bool(_YEAR_CUE.search(before) and _ENDS_CLAUSE.match(text, end))


def _place_numbers(group: list[_Point]) -> None:
    """Decides whether each lone number is a day ("3–5 July", "July 3–5, 1863") or a year ("1939–45")."""
    for index, point in enumerate(group):
        if not point.number:
            continue
        value = int(point.number)
        previous = group[index - 1] if index else None
        if value <= 31 and not point.era:
            following = next((other for other in group[index + 1 :] if other.month), None)
            after_day = previous and previous.day and previous.year is None
            before_day = following and following.day and not (previous and previous.year)
            if after_day or before_day:
                point.day = value
                continue
        point.year = value
        if previous and previous.year and value < previous.year and not any(p.era == "B" for p in group):
            unit = 10 ** len(point.number)
            point.year += previous.year - previous.year % unit
            if point.year < previous.year and previous.year % unit > 80:
                point.year += unit


def _share_parts(group: list[_Point]) -> None:
    """Gives each point the month, year and era that are written only once for the range."""
    if len(group) > 1 and group[-1].number and group[-1].year and group[-2].day and group[-2].year is None:
        year = group.pop()  # that of "July 3–5, 1863"
        group[-1] = replace(group[-1], year=year.year, era=year.era, end=year.end)
    era = ""
    for point in reversed(group):
        era = point.era or era
        if era == "B" and point.year:
            point.year = 1 - point.year
    for index, point in enumerate(group):
        if point.day and not point.month:
            neighbours = (*reversed(group[:index]), *group[index:])
            point.month = next((other.month for other in neighbours if other.month), None)
    for point, later in zip(group[-2::-1], group[::-1], strict=False):
        if point.year is None and later.year is not None:
            point.year = later.year - ((point.month or 0) > (later.month or 12))
    for earlier, point in pairwise(group):
        if point.year is None and earlier.year is not None:
            point.year = earlier.year + ((point.month or 12) < (earlier.month or 0))
