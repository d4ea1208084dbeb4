"""`central --html`, in Chromium."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import expect
from support.news import annotated
from support.views import MARKUP

from eventkb.documents import Chain, Choice, Document, Mention
from eventkb.views import central_page

STRIKE = annotated(
    "strike",
    "Port strike ends",
    "🚢🚢 Dockers ended their walkout.\nTalks began, and the talks held.\nA march began the stoppage",
    [("Talks", 2), ("talks", 2)],
    [("strike", 0), ("walkout", 1), ("stoppage", 3)],
    [("march", 3)],
    [("ends", 0), ("ended", 1)],
    sub_chains=((2, 1),),
)


def chosen(document, *numbers):
    return document, [Choice(number, document.chains[number].mentions[0], 0.9) for number in numbers]


def chain(page, name):
    return page.locator("button.chain").filter(has=page.get_by_text(name, exact=True))


def test_chains_have_their_own_colours_and_the_central_one_is_stressed(show):
    page = show(central_page([chosen(STRIKE, 1)], method="default"))

    looks = page.locator("mark").evaluate_all(
        """marks => marks.map(m => [m.textContent, getComputedStyle(m)])
                         .map(([text, style]) => [text, style.backgroundColor, style.fontWeight])"""
    )
    by_colour = {}
    for text, colour, _ in looks:
        by_colour.setdefault(colour, []).append(text)
    assert sorted(by_colour.values()) == [
        ["Talks", "talks"],
        ["ends", "ended"],
        ["march"],
        ["strike", "walkout", "stoppage"],
    ]
    assert [text for text, _, weight in looks[2:] if weight == "700"] == ["walkout", "stoppage"]
    expect(page.locator("#verdict h2")).to_have_text("strike")
    assert page.locator("#text p").all_text_contents() == STRIKE.text.split("\n")


def test_a_strip_shows_where_each_mention_falls(show):
    page = show(central_page([chosen(STRIKE, 1)]))

    assert page.locator("button.chain bdi").all_text_contents() == ["strike", "Talks", "ends", "march"]
    strip = chain(page, "strike").locator(".strip")
    box, whole = strip.bounding_box(), STRIKE.title + STRIKE.text
    places = [(tick.bounding_box()["x"] - box["x"]) / box["width"] for tick in strip.locator("i").all()]
    assert places == pytest.approx(
        [whole.index(w) / len(whole) for w in ("strike", "walkout", "stoppage")], abs=0.05
    )
    expect(chain(page, "march")).to_contain_text("part of strike")


def test_the_keyboard_steps_through_a_chain(show):
    page = show(central_page([chosen(STRIKE, 1)]))

    for word in ("Talks", "talks"):
        chain(page, "Talks").press("Enter")
        expect(page.locator("mark.current")).to_have_text(word)
    expect(page.locator("mark.picked")).to_have_count(2)
    page.keyboard.press("Escape")
    expect(page.locator("mark.picked")).to_have_count(0)

    page.locator("mark", has_text="ended").click()
    expect(chain(page, "ends")).to_have_attribute("aria-pressed", "true")


def test_several_articles_share_a_page(show):
    quiet = Document(id="recipe", text="Two eggs.", chains=())
    page = show(central_page([chosen(STRIKE, 1, 3), (quiet, [])]))
    expect(page.locator("#verdict h2")).to_have_text("strike, ends")

    page.get_by_role("searchbox").fill("RECIPE")
    page.get_by_role("link").click()
    expect(page.locator("#text")).to_have_text("Two eggs.")
    expect(page.locator("#verdict")).to_contain_text("None was found")


def test_no_articles(show):
    expect(show(central_page([])).locator("main")).to_have_text("No articles.")


def test_users_text_stays_text(show):
    document = annotated(MARKUP, MARKUP, MARKUP, [("<img src=x", 1)], url="javascript:alert(1)")
    page = show(central_page([chosen(document, 0)], method=MARKUP))

    assert (page.title(), page.locator("#text").text_content()) == (MARKUP, MARKUP)
    expect(page.locator("mark")).to_have_text("<img src=x")
    expect(page.locator("img, a[href^=javascript]")).to_have_count(0)


@given(st.text(min_size=1), st.lists(st.tuples(st.integers(0, 30), st.integers(1, 9)), min_size=1))
def test_overlapping_mentions_lose_no_text(text, spans):
    mentions = [Mention("text", at % len(text), min(at % len(text) + n, len(text)), "", 1) for at, n in spans]
    document = Document(id="d", text=text, chains=tuple(Chain(mentions=(m,), name="") for m in mentions))

    data = re.search(r'id="data">(.*?)</script>', central_page([chosen(document, 0)]))[1]
    runs = json.loads(data)["articles"][0]["text"]

    assert "".join(run[0] for run in runs) == text
    marked = [len(run) > 1 for run in runs for _ in run[0]]
    assert marked == [any(m.start <= at < m.end for m in mentions) for at in range(len(text))]
