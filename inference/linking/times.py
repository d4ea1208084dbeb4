"""When a passage says that something happened, and how far that is from an event."""

from collections.abc import Iterable, Iterator

from eventkb.date_text import locate_dates
from eventkb.dates import Date, DateSpan, ordinal
from eventkb.inference.linking.words import Word

BRIEF = 62  # days; what lasts longer is looked up by year, not by month


def year_span(year: int) -> DateSpan:
    return DateSpan(Date(year), Date(year))


def day_span(iso: str) -> DateSpan:
    day = Date(*map(int, iso.split("-")))
    return DateSpan(day, day)


def stated_dates(text: str, words: list[Word], year: int | None) -> list[DateSpan]:
    """The dates and bare years in one sentence of `text`. `year` completes those that have none."""
    if not any(word.text[0].isdigit() for word in words):
        return []
    offset = words[0].start
    found = locate_dates(text[offset : words[-1].end], year=year)
    bare = [
        year_span(word.year)
        for word in words
        if word.year and not any(start <= word.start - offset < end for start, end, _ in found)
    ]
    return [span for _, _, span in found] + bare


def days_after(one: DateSpan, other: DateSpan) -> int:
    """About how many days `one` begins after `other` ends; negative if it ends first; 0 if they overlap."""
    if one.overlaps(other):
        return 0
    if one.first_day > other.last_day:
        return max(ordinal(one.first_day) - ordinal(other.last_day), 1)
    return min(ordinal(one.last_day) - ordinal(other.first_day), -1)


def length(span: DateSpan) -> int:
    """About how many days a span covers."""
    return ordinal(span.last_day) - ordinal(span.first_day) + 1


def months(days: Iterable[int]) -> Iterator[int]:
    """The month that each of these counts of days falls in, counted from year 0."""
    return (int(day / 30.4375) for day in days)
