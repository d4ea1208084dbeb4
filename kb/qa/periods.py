"""The stretch of time that a reader asks about."""

from typing import NamedTuple

from eventkb.dates import OPEN_END, Date, DateSpan
from eventkb.errors import InputError

TypedDate = str | int | Date
_LAST_YEAR = 9999


class Period(NamedTuple):
    """From one day number to another, both included."""

    first_day: int = -OPEN_END
    last_day: int = OPEN_END

    @classmethod
    def between(cls, start: TypedDate | None, end: TypedDate | None) -> "Period":
        """From the first day of `start` to the last day of `end`, so that 1942 to 1942 is a whole year."""
        period = cls(
            -OPEN_END if start is None else _typed_span(start).first_day,
            OPEN_END if end is None else _typed_span(end).last_day,
        )
        if period.first_day > period.last_day:
            raise InputError(f"The period ends ({end}) before it starts ({start}).")
        return period

    def overlaps(self, first_day: int, last_day: int) -> bool:
        return first_day <= self.last_day and self.first_day <= last_day

    def holds(self, first_day: int, last_day: int) -> bool:
        return self.first_day <= first_day and last_day <= self.last_day


def _typed_span(typed: TypedDate) -> DateSpan:
    from eventkb.date_text import parse_dates

    if isinstance(typed, Date):
        return DateSpan(typed, typed)
    text = str(typed)
    if text.removeprefix("-").isdecimal() and len(text) < 10 and abs(int(text)) > _LAST_YEAR:
        day = Date.from_number(int(text))
        text = day.iso()
    if span := parse_dates(text):
        return span
    raise InputError(f"“{typed}” is no date, or can be read two ways. Write 1942, June 1942 or 1942-06-04.")
