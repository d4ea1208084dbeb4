"""Properties of dates, titles and escaped text."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eventkb.dates import Date, DateSpan
from eventkb.documents import Document
from eventkb.errors import InputError
from eventkb.text import printable, spreadsheet_cell
from eventkb.titles import normalize_title, title_key, title_url, typed_title

YEARS, MONTHS, DAYS = st.integers(-4000, 2100), st.integers(1, 12), st.integers(1, 28)
FULL_DATES = st.tuples(YEARS, MONTHS, DAYS)
DATES = st.builds(lambda parts, size: Date(*parts[:size]), FULL_DATES, st.integers(1, 3))
TITLES = st.text(st.characters(categories=["L", "N", "Pd"], include_characters=" ?&%/'()"), min_size=1)


@given(FULL_DATES, FULL_DATES)
def test_day_numbers_sort_as_dates_do(one, other):
    assert (Date(*one).first_day < Date(*other).first_day) == (one < other)


@given(DATES, st.none() | DATES, st.booleans())
def test_a_span_survives_storage(start, end, approximate):
    span = DateSpan(start, end, approximate)
    assert DateSpan.from_properties(span.properties()) == span


def test_a_document_with_half_a_date_has_no_day():
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        assert Document(id="a", text="It rained.", date="2024-03").day


def test_spans_read_as_wikipedia_writes_them():
    assert str(DateSpan(Date(1863, 7, 3), Date(1863, 7, 5))) == "3–5 July 1863"
    assert str(DateSpan(Date(1940, 5, 26), Date(1940, 6, 4))) == "26 May – 4 June 1940"
    assert str(DateSpan(Date(1914), Date(1918))) == "1914–1918"
    assert str(DateSpan(Date(-30), Date(-30), approximate=True)) == "c. 31 BC"


@given(TITLES.map(normalize_title).filter(bool))
def test_a_title_comes_back_from_its_url(title):
    assert typed_title(title_url(title)) == title
    assert title_key(title.replace(" ", "_")) == title_key(title)


@given(st.text())
def test_printable_text_is_one_line_without_escapes(text):
    assert not set(printable(text)) & set("\n\r\x1b\x07\x9b")


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")))
def test_no_cell_reads_as_a_formula(text):
    csv.writer(file := io.StringIO(newline="")).writerow([spreadsheet_cell(text)])
    [[cell]] = csv.reader(io.StringIO(file.getvalue(), newline=""))
    assert not cell.startswith(("=", "+", "-", "@"))
    assert cell.endswith(text)
