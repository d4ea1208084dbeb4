"""The stretch of time that a reader asks about."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from eventkb.dates import MONTH_NAMES, OPEN_END, Date, DateSpan
from eventkb.errors import InputError

TypedDate = str | int | Date
_LAST_YEAR = 9999
_MONTHS = "|".join(f"{name}|{name[:3]}" for name in MONTH_NAMES)
_MONTH_OR_ERA = re.compile(
    rf"\b(?:(?:{_MONTHS}|Sept)\b(?=\.?,? (?:of |the )?\d| (?:to|and) |[–-])|(?P<era>bce?|ad)\b)",
    re.IGNORECASE,
)
_CENTURY = re.compile(r"\b\d\d?(?:st|nd|rd|th)[ -]century(?: BCE?)?", re.IGNORECASE)
_CUE = re.compile(
    r"(?:\b(?P<relation>before|prior to|after|since|until|till|up to|by|in|on|during) )?(?:the )?"
    r"(?:(?P<part>spring|summer|autumn|winter|early|late|(?<=in the )fall) (?:of )?)?$",
    re.IGNORECASE,
)
_ONWARDS = re.compile(r" (?:onwards?\b|on\b(?=\W*$))", re.IGNORECASE)
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[/.](\d{4})")
# First and last day within a year. Generous, and northern; a winter's year may be that of either end.
_PARTS_OF_YEAR = {
    "spring": (301, 630),
    "summer": (601, 930),
    "autumn": (901, 1231),
    "fall": (901, 1231),
    "early": (101, 531),
    "late": (801, 1231),
}


class Period(NamedTuple):
    """From one day number to another, both included."""

    first_day: int = -OPEN_END
    last_day: int = OPEN_END

    @classmethod
    def between(cls, start: TypedDate | None, end: TypedDate | None) -> "Period":
        """From the first day of `start` to the last day of `end`, so that 1942 to 1942 is a whole year."""
        period = cls(
            -OPEN_END if start is None else _typed_period(start).first_day,
            OPEN_END if end is None else _typed_period(end).last_day,
        )
        if period.first_day > period.last_day:
            raise InputError(f"The period ends ({end}) before it starts ({start}).")
        return period

    def parameters(self) -> dict[str, int]:
        """For a query that filters by this period only if it is `dated`."""
        return {"first_day": self.first_day, "last_day": self.last_day, "dated": self != Period()}

    def overlaps(self, first_day: int | None, last_day: int | None) -> bool:
        """Whether an event may have been under way in this period, as an undated one may."""
        if first_day is None or last_day is None:
            return True
        return first_day <= self.last_day and self.first_day <= last_day

    def holds(self, first_day: int | None, last_day: int | None) -> bool:
        if first_day is None or last_day is None:
            return False
        return self.first_day <= first_day and last_day <= self.last_day

    def __str__(self) -> str:
        first, last = _coarsest(self.first_day, "first_day"), _coarsest(self.last_day, "last_day")
        if self.first_day == -OPEN_END:
            return f"until {last}"
        return f"from {first}" if self.last_day == OPEN_END else str(DateSpan(first, last))


def mentioned_period(question: str, name: str = "") -> Period | None:
    """The period that a question asks about. A date that is only part of `name` ("War of 1812") is none."""
    if not any(map(str.isdigit, question)):
        return None
    text = _MONTH_OR_ERA.sub(lambda word: word[0].upper() if word["era"] else word[0].capitalize(), question)
    bounded, limits = [], []
    for start, end, span in _dates(text):
        cue = _CUE.search(text[max(0, start - 30) : start])
        assert cue  # every part is optional
        relation, part = (cue["relation"] or "").lower(), (cue["part"] or "").lower()
        if not relation and text[start:end] in name:
            continue
        first, last = _part_of(span, part)
        if _ONWARDS.match(text, end):
            relation = "since"
        if relation in ("before", "prior to"):
            limits.append(Period(last_day=_day_before(first)))
        elif relation in ("until", "till", "up to", "by"):
            limits.append(Period(last_day=last))
        elif relation in ("after", "since"):
            limits.append(Period(first_day=first if relation == "since" else _day_after(last)))
        else:
            bounded.append(Period(first, last))
    if bounded:
        limits.append(Period(min(bounded).first_day, max(period.last_day for period in bounded)))
    if not limits:
        return None
    period = Period(max(limits).first_day, min(limit.last_day for limit in limits))
    return period if period.first_day <= period.last_day and period != Period() else None


def _part_of(span: DateSpan, part: str) -> Period:
    """The span, or the named part of it if it is one year."""
    if part in _PARTS_OF_YEAR and span.start == span.end and span.start.precision == "year":
        return Period(*(span.start.year * 10000 + day for day in _PARTS_OF_YEAR[part]))
    return Period(span.first_day, span.last_day)


def _dates(text: str) -> Iterator[tuple[int, int, DateSpan]]:
    from eventkb.date_text import locate_dates, parse_dates  # its patterns are slow to compile

    yield from locate_dates(text.replace("?", "."))
    for century in _CENTURY.finditer(text):
        if span := parse_dates(century[0]):
            yield century.start(), century.end(), span


def _day_before(number: int) -> int:
    day = Date.from_number(number)
    if day.day != 1:
        return number - 1
    return (Date(day.year - 1) if day.month == 1 else Date(day.year, (day.month or 0) - 1)).last_day


def _day_after(number: int) -> int:
    if number < Date.from_number(number, "month").last_day:
        return number + 1
    day = Date.from_number(number)
    return (Date(day.year + 1) if day.month == 12 else Date(day.year, (day.month or 0) + 1)).first_day


def _coarsest(number: int, end: str) -> Date:
    """The year or month that starts or ends on this day, else the day."""
    if abs(number) == OPEN_END:
        return Date(0)
    dates = (Date.from_number(number, "year"), Date.from_number(number, "month"))
    return next((date for date in dates if getattr(date, end) == number), Date.from_number(number))


def _typed_period(typed: TypedDate) -> Period:
    from eventkb.date_text import parse_dates

    if isinstance(typed, Date):
        return Period(typed.first_day, typed.last_day)
    text = str(typed).strip()
    if re.fullmatch(r"-?[0-9]{1,8}", text):  # a day or a year as the graph numbers them
        number = int(text)
        if abs(number) <= _LAST_YEAR:
            return _typed_period(Date(number))
        text = Date.from_number(number).iso()
    elif month := _MONTH_AND_YEAR.fullmatch(text):
        text = f"{month[2]}-{month[1].zfill(2)}"
    if span := parse_dates(text):
        return _part_of(span, text.partition(" ")[0].lower())
    raise InputError(f"“{typed}” is no date, or can be read two ways. Write 1942, June 1942 or 1942-06-04.")
