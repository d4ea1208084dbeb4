"""Publication dates as people and programs write them."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from eventkb.errors import InputError

_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_NUMBER = re.compile(r"(-?\d+)(?:[.,]\d+)?")
_DIGITS_OF_A_DATE = re.compile(r"(?:1[6-9]|20)\d\d[01]\d[0-3]\d(?:[0-2]\d[0-5]\d(?:\d\d)?)?")
_LABEL = re.compile(r"\A(?:first |last )?(?:published|posted|updated)(?: on)?:? ", re.IGNORECASE)
_DAY_AND_MONTH = re.compile(r"(?<![\d./:-])(\d\d?)([/.-]) ?(\d\d?)\2 ?\d\d(?:\d\d)?(?!\d)")
_BLANKS = frozenset(["", "-", "n/a", "#n/a", "na", "nan", "nat", "none", "null", "unknown"])
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)
_UNIX_DAY_ZERO = date(1970, 1, 1)
_LONGEST_DATE = 100


def is_blank(value: object) -> bool:
    """Whether a cell holds nothing, or a word for nothing."""
    return str(value).strip().casefold() in _BLANKS


def day_comes_first(values: Iterable[object]) -> bool | None:
    """The order of day and month, where a date such as 25/12/2024 among the values settles it."""
    found = (_DAY_AND_MONTH.search(str(value)[:_LONGEST_DATE]) for value in values)
    orders = {int(match[1]) > 12 for match in found if match and max(int(match[1]), int(match[3])) > 12}
    return orders.pop() if len(orders) == 1 else None


def read_date(value: object, *, day_first: bool | None = None) -> str | None:
    """The day as YYYY-MM-DD; None if the value names no day. An ambiguous one is refused."""
    if is_blank(value):
        return None
    text = _LABEL.sub("", str(value).strip()[:_LONGEST_DATE])
    try:
        return _day(text, day_first).isoformat()
    except (ValueError, ArithmeticError, OSError):
        return None


def _day(text: str, day_first: bool | None) -> date:
    if _ISO.match(text):
        return date.fromisoformat(text[:10])
    if number := _NUMBER.fullmatch(text):
        text = number[1]
        if not _DIGITS_OF_A_DATE.fullmatch(text):
            return _counted_day(int(text))
    from dateutil import parser

    numeric = _DAY_AND_MONTH.search(text)
    if numeric and day_first is None:
        day_first = numeric[2] == "."
        first, second = int(numeric[1]), int(numeric[3])
        if not day_first and first != second and max(first, second) <= 12:
            raise InputError(f"the date {text} is ambiguous. Say --day-first or --month-first.")
    # The parser fills in what is missing, so a date is whole only if two different fillings agree.
    one, other = (
        parser.parse(text, default=default, dayfirst=bool(numeric and day_first), ignoretz=True).date()
        for default in (datetime(2000, 1, 1), datetime(2004, 3, 2))
    )
    if one != other:
        raise ValueError(text)
    # The parser takes 6/4/42 for 2042, and no news comes from the future.
    has_century = str(one.year) in text
    return one if has_century or one.year <= date.today().year else one.replace(year=one.year - 100)


def _counted_day(number: int) -> date:
    """A spreadsheet's count of days, or Unix time in seconds or milliseconds."""
    if 10**4 <= number < 10**5:
        return _SPREADSHEET_DAY_ZERO + timedelta(number)
    if not 10**8 <= abs(number) < 10**13:
        raise ValueError(number)
    return _UNIX_DAY_ZERO + timedelta(seconds=number // 1000 if abs(number) >= 10**10 else number)
