"""Limits, and properties that hold for any text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventkb.date_text import find_dates, parse_dates
from eventkb.dates import Date, DateSpan
from eventkb.errors import InputError
from eventkb.event_names import KINDS, kind_of_name
from eventkb.ingest.wikipedia.article import MAX_LINKS
from eventkb.ingest.wikipedia.sentences import MAX_SENTENCE_CHARS
from eventkb.ingest.wikipedia.wikitext import MAX_PAGE_CHARS, may_be_event, read_wikitext
from eventkb.ingest.wikipedia.wikitext.expansion import MAX_TEXT_NESTING
from eventkb.ingest.wikipedia.wikitext.templates import MAX_NESTING
from eventkb.ingest.wikipedia.wikitext.text_templates import BY_NAME

MARKUP = [
    *("{{", "}}", "[[", "]]", "[", "]", "|", "=", "==", "''", "'''", "{|", "|}", *"*:;#(),.<>\n "),
    *("<ref>", "</ref>", "<!--", "-->", "<br>", "<nowiki>", "\n\n", "[[Arn]]", "[[Arn|", "[[File:"),
    *("[http://a ", "&#1;", "&nbsp;", *"\x01\x02\x03\x04\u200b", "Arn", "in 1942"),
    *("{{Infobox event|date=", "|partof=", "{{main|", "{{inflation}}"),
]
DATE_WORDS = [
    *("29", "31", "41", "500", "1942", "9999", "1940s", "4th", *"014² –,/("),
    *("May", "February", "BC", "AD", "c.", "present", " to "),
]


def made_of(pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=30).map("".join)


def check(text):
    article = read_wikitext("Test War", text, all_events=True)
    for link in article.links:
        label = link.sentence[link.start : link.end]
        assert link.target
        assert label == label.strip() != ""
        assert len(label) == link.end - link.start
        assert len(link.sentence) <= MAX_SENTENCE_CHARS
        assert not set(link.sentence + link.section) & set("\n\x01\x02\x03\x04")
    return article


@settings(max_examples=500)
@given(made_of(MARKUP))
def test_any_markup_gives_links_that_lie_in_their_sentence(text):
    check(text)
    assert may_be_event("Test War", text.encode())


@pytest.mark.parametrize("values", [[], [""], ["1"], ["²", "13", "to"], ["[[A|b]]"] * 9, ["9" * 5000] * 3])
def test_every_text_template_takes_odd_arguments(values):
    for name in BY_NAME:
        assert check("[[Arn]] {{" + "|".join([name, *values]) + "}}").links[0].target == "Arn"


@settings(max_examples=500)
@given(made_of(DATE_WORDS))
def test_no_span_ends_before_it_starts(text):
    for span in filter(None, [parse_dates(text), parse_dates(text, year=1942), *find_dates(text)]):
        assert span.first_day <= span.last_day


dates = st.builds(Date, st.integers(-3000, 2100), st.integers(1, 12), st.none() | st.integers(1, 28))


@given(dates, dates, st.booleans())
def test_a_printed_span_is_read_back(one, other, approximate):
    start, end = sorted((one, other), key=lambda date: date.first_day)
    if start.year <= 0 < end.year or 0 < start.year < 32:
        return  # the printed form leaves out the "AD" that these need
    span = DateSpan(start, end, approximate)
    assert parse_dates(str(span)) == span


@given(st.text())
def test_any_name_has_a_kind(title):
    assert kind_of_name(title) in KINDS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a" * (MAX_PAGE_CHARS + 1), "longer than"),
        ("{{a|" * (MAX_NESTING + 1), "nested more than 40"),
        ("{{small|" * (MAX_TEXT_NESTING + 2) + "}}" * (MAX_TEXT_NESTING + 2), "nested more than 10"),
        ("[[A]] " * (MAX_LINKS + 1), "links"),
    ],
    ids=["size", "nesting", "text nesting", "links"],
)
def test_a_page_past_a_limit_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_wikitext("Test War", text, all_events=True)


def test_an_endless_sentence_is_cut_around_each_link():
    links = check("word [[Arn]] " * 5000).links
    assert len(links) == 5000
    assert {link.sentence[link.start : link.end] for link in links} == {"Arn"}


def test_templates_that_repeat_an_argument_do_not_multiply_it():
    nested = "{{HMS|" * MAX_TEXT_NESTING + "Arn" + "}}" * MAX_TEXT_NESTING
    assert len(check(nested).links[0].sentence) < 100
