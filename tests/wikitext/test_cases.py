"""Runs the cases in the data files beside this one."""

import tomllib
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

from eventkb.date_text import find_dates, parse_dates
from eventkb.event_names import reads_as_event
from eventkb.ingest.wikipedia.wikitext import may_be_event, read_wikitext
from eventkb.pages import Article, OtherPage, Redirect, Revision


def load(name):
    return tomllib.loads((Path(__file__).parent / "cases" / f"{name}.toml").read_text(encoding="utf-8"))


def each(name):
    return pytest.mark.parametrize("case", [pytest.param(case, id=key) for key, case in load(name).items()])


@each("prose")
def test_links_keep_their_sentence_section_and_kind(case):
    links = read_wikitext("Test War", case["text"], all_events=True).links
    found = [[link.target, link.sentence[link.start : link.end], link.sentence, *link[4:]] for link in links]
    assert len(found) == len(case["links"]), found
    assert [row[: len(expected)] for row, expected in zip(found, case["links"], strict=True)] == case["links"]


@each("pages")
def test_pages(case):
    expected = dict(case)
    title, text = expected.pop("title", "Raid on Arn"), expected.pop("text")
    page = read_wikitext(title, text)
    if not expected.pop("event", True):
        assert page == OtherPage(title)
        return
    assert isinstance(page, Article)
    assert may_be_event(title, escape(text).encode())
    if "events_above" in expected:
        assert list(filter(reads_as_event, page.parents)) == expected.pop("events_above")
    fields = {name: getattr(page, name) for name in expected}
    assert {name: list(v) if isinstance(v, tuple) else str(v) for name, v in fields.items()} == expected


@pytest.mark.parametrize(("text", "expected"), load("dates")["fields"].items())
def test_date_fields(text, expected):
    assert str(parse_dates(text) or "") == expected


@pytest.mark.parametrize(("text", "expected"), load("dates")["prose"].items())
def test_dates_in_prose(text, expected):
    assert [str(span) for span in find_dates(text)] == expected


def test_years_before_the_era_sort_first():
    assert parse_dates("2 September 31 BC").last_day < parse_dates("24 January 41").first_day


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("#REDIRECT [[Arn War#Raid]]", Redirect("Raid", "Arn War", Revision(7), to_section=True)),
        ("\n#redirect:[[arn_War|x]] {{R from move}}", Redirect("Raid", "Arn War", Revision(7))),
        ("#REDIRECT [[:Category:Raids]]", OtherPage("Raid", Revision(7))),
    ],
)
def test_redirects(text, expected):
    assert read_wikitext("Raid", text, Revision(7), all_events=True) == expected


@pytest.mark.parametrize(
    ("title", "text"),
    [
        ("Ann Tor", b"{{Infobox person}} fought in the [[Arn War]]. [[Category:Battles of the Arn War]]"),
        ("Battle of Arn", b"{{Infobox film}}"),
        ("Arn", b"'''Arn''' is a town. [[Category:Towns in Vale]]"),
    ],
)
def test_screening_rules_out_other_pages(title, text):
    assert not may_be_event(title, text)
