"""Dates with a precision, stored as integers so that BC years compare, sort and pass through the driver.

A day number is `year * 10000 + month * 100 + day` with astronomical years: 31 BC is year -30.
"""

import calendar
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

Precision = Literal["year", "month", "day"]

OPEN_END = 99991231
_MONTHS = "January February March April May June July August September October November December"
MONTH_NAMES = tuple(_MONTHS.split())


@dataclass(frozen=True, slots=True)
class Date:
    """A year, a month or a day."""

    year: int
    month: int | None = None
    day: int | None = None

    @classmethod
    def from_number(cls, number: int, precision: Precision = "day") -> "Date":
        year, rest = divmod(number, 10000)
        month, day = divmod(rest, 100)
        return cls(year, None if precision == "year" else month, day if precision == "day" else None)

    @property
    def precision(self) -> Precision:
        return "day" if self.day else "month" if self.month else "year"

    @property
    def first_day(self) -> int:
        return self.year * 10000 + (self.month or 1) * 100 + (self.day or 1)

    @property
    def last_day(self) -> int:
        month = self.month or 12
        return self.year * 10000 + month * 100 + (self.day or calendar.monthrange(self.year, month)[1])

    def iso(self) -> str:
        """ISO 8601 at this date's precision: `1942`, `1942-06` or `-0030-09-02`."""
        year = f"{self.year:05d}" if self.year < 0 else f"{self.year:04d}"
        return "-".join([year, *(f"{part:02d}" for part in (self.month, self.day) if part)])

    def __str__(self) -> str:
        year = str(self.year) if self.year > 0 else f"{1 - self.year} BC"
        month = MONTH_NAMES[self.month - 1] if self.month else None
        return " ".join(str(part) for part in (self.day, month, year) if part)


@dataclass(frozen=True, slots=True)
class DateSpan:
    """When an event took place; `end` is None while it goes on."""

    start: Date
    end: Date | None
    approximate: bool = False

    @property
    def first_day(self) -> int:
        return self.start.first_day

    @property
    def last_day(self) -> int:
        return self.end.last_day if self.end else OPEN_END

    def overlaps(self, other: "DateSpan") -> bool:
        return self.first_day <= other.last_day and other.first_day <= self.last_day

    def properties(self) -> dict[str, Any]:
        """The span as properties of an `Event` node."""
        return {
            "dates": str(self),
            "start": self.first_day,
            "end": self.last_day,
            "start_precision": self.start.precision,
            "end_precision": self.end.precision if self.end else None,
            "approximate": self.approximate,
        }

    @classmethod
    def from_properties(cls, event: Mapping[str, Any]) -> "DateSpan | None":
        if event.get("start") is None:
            return None
        end = None if event["end"] == OPEN_END else Date.from_number(event["end"], event["end_precision"])
        return cls(Date.from_number(event["start"], event["start_precision"]), end, event["approximate"])

    def __str__(self) -> str:
        start, end = self.start, self.end
        if end is None:
            text = f"{start} – present"
        elif end == start:
            text = str(start)
        elif start.day and end.day and (start.year, start.month) == (end.year, end.month):
            text = f"{start.day}–{end}"
        elif start.month and end.month and start.year == end.year:
            text = f"{start.day or ''} {MONTH_NAMES[start.month - 1]} – {end}".lstrip()
        elif not start.month and not end.month:
            text = f"{start}–{end}"
        else:
            text = f"{start} – {end}"
        return f"c. {text}" if self.approximate else text


def ordinal(day: int) -> int:
    """A day number as a count of days, right to within two, in any era."""
    date = Date.from_number(day)
    return round(date.year * 365.25 + ((date.month or 1) - 1) * 30.44 + (date.day or 1))
