"""`tree --html`, in Chromium."""

import re

import pytest
from playwright.sync_api import expect
from support.pages import article, link, predict, run
from support.views import MARKUP

from eventkb.views import tree_page

WAR = [
    article("Long War", dates="1 January 1940 – 31 December 1944"),
    article("North Campaign", "Long War", dates="1941"),
    article(
        "Battle of Tromsø",
        "North Campaign",
        dates="1 July 1941",
        summary="A short battle.",
        links=[link("North Campaign", "It opened the North Campaign.")],
    ),
    article("Harbour Raid", dates="1943"),
    article("Quiet Siege", "Long War"),
]


@pytest.fixture
def draw(kb, show):
    def page_of(title, *articles):
        kb.add_pages(articles)
        return show(tree_page(kb, kb.tree(title)))

    return page_of


@pytest.fixture(scope="module")
def war_html(session_kb):
    session_kb.reset()
    session_kb.add_pages(WAR)
    predict(session_kb, "Harbour Raid", "Long War", 0.83, "The raid came late in the Long War.")
    return tree_page(session_kb, session_kb.tree("Long War"))


@pytest.fixture
def war(war_html, show):
    return show(war_html)


def row(page, title):
    return page.get_by_role("treeitem").filter(has=page.get_by_text(title, exact=True))


def titles(page):
    return page.locator(".row .label").all_text_contents()


def bar(page, title):
    box = row(page, title).locator(".bar").bounding_box()
    return pytest.approx(box["x"], abs=1), pytest.approx(box["x"] + box["width"], abs=1)


def tick(page, label):
    return page.locator("#axis").get_by_text(label, exact=True).bounding_box()["x"]


def test_bars_stand_at_their_dates(war):
    assert bar(war, "North Campaign") == (tick(war, "1941"), tick(war, "1942"))
    assert bar(war, "Battle of Tromsø")[0] == (tick(war, "1941") + tick(war, "1942")) / 2
    expect(row(war, "Quiet Siege").locator(".lane")).to_have_text("undated")
    expect(row(war, "Quiet Siege").locator(".bar")).to_have_count(0)


def test_a_click_shows_the_evidence_and_a_prediction_is_marked(war):
    expect(war.locator(".row.predicted")).to_have_text([re.compile(r"Harbour Raid\s*predicted 0\.83")])

    row(war, "Harbour Raid").click()
    expect(war.locator(".evidence")).to_contain_text("Likely part of")
    expect(war.locator("blockquote")).to_have_text("The raid came late in the Long War.")

    row(war, "Battle of Tromsø").click()
    expect(war.locator(".evidence")).to_contain_text("Stated in this event’s infobox")
    expect(war.locator("blockquote")).to_have_text("It opened the North Campaign.")
    expect(war.locator("#details")).to_contain_text("A short battle.")


def test_branches_fold_by_mouse_and_by_keyboard(war):
    everything = ["Long War", "North Campaign", "Battle of Tromsø", "Harbour Raid", "Quiet Siege"]
    assert titles(war) == everything

    row(war, "North Campaign").locator(".fold").click()
    assert "Battle of Tromsø" not in titles(war)

    for key in ("Home", "ArrowDown", "ArrowRight", "ArrowRight"):
        war.keyboard.press(key)
    assert titles(war) == everything
    expect(war.locator("h2")).to_have_text("Battle of Tromsø")

    for key in ("ArrowLeft", "ArrowLeft"):
        war.keyboard.press(key)
    expect(row(war, "North Campaign")).to_have_attribute("aria-expanded", "false")


def test_search_reaches_into_folded_branches(war):
    war.get_by_role("button", name="Collapse").click()
    war.keyboard.press("/")
    war.keyboard.type("TROMSO battle")

    assert titles(war) == ["Long War", "North Campaign", "Battle of Tromsø"]
    expect(war.locator("#counts")).to_have_text("1 of 5 events found")

    war.keyboard.type("xyz")
    assert titles(war) == []
    war.keyboard.press("Escape")
    assert len(titles(war)) == 5


def test_zooming_reaches_days_and_points_to_what_is_out_of_sight(war):
    row(war, "Battle of Tromsø").click()
    war.keyboard.press("z")

    assert bar(war, "Battle of Tromsø") == (tick(war, "1 Jul 1941"), tick(war, "2 Jul 1941"))
    expect(row(war, "Harbour Raid").locator(".lane")).to_have_text("1943 →")

    war.get_by_role("button", name="Fit").click()
    before = tick(war, "1942")
    war.mouse.move(before, 500)
    war.mouse.down()
    war.mouse.move(before - 50, 500)
    assert tick(war, "1942") == pytest.approx(before - 50, abs=1)


def test_the_axis_crosses_from_bc_to_ad_without_a_year_zero(draw):
    page = draw(
        "Old War", article("Old War", dates="3 BC – 3 AD"), article("Old Siege", "Old War", dates="1 BC")
    )

    assert page.locator("#axis span").all_text_contents()[:6] == [
        "3 BC",
        "2 BC",
        "1 BC",
        "AD 1",
        "AD 2",
        "AD 3",
    ]
    assert bar(page, "Old Siege") == (tick(page, "1 BC"), tick(page, "AD 1"))


def test_an_open_end_runs_to_the_edge_and_a_stray_date_does_not_stretch_the_axis(draw):
    page = draw(
        "New War", article("New War", dates="2014–present"), article("Typo Siege", "New War", dates="1015")
    )

    axis, ongoing = page.locator("#axis").bounding_box(), page.locator(".ongoing").bounding_box()
    assert ongoing["x"] < axis["x"] + 50
    assert ongoing["x"] + ongoing["width"] >= axis["x"] + axis["width"]
    expect(row(page, "Typo Siege").locator(".lane")).to_have_text("← 1015")


def test_an_undated_event_spans_its_dated_sub_events(draw):
    page = draw(
        "War", article("War"), article("Siege", "War", dates="1941"), article("Raid", "War", dates="1945")
    )

    reach = row(page, "War").locator(".reach").bounding_box()
    assert (reach["x"], reach["x"] + reach["width"]) == (bar(page, "Siege")[0], bar(page, "Raid")[1])
    expect(row(page, "War").locator(".lane")).to_have_text("undated")


def test_a_stub_is_marked_and_a_tree_needs_no_dates(draw):
    page = draw("Border War", article("Hill Siege", "Border War"))

    expect(row(page, "Border War").locator(".badge")).to_have_text("stub")
    page.get_by_role("button", name="Zoom in").click()
    assert page.locator(".lane").all_text_contents() == ["undated", "undated"]


def test_a_repeated_branch_leads_to_its_sub_events(draw):
    fronts = [article(title, "War") for title in ("East Front", "West Front")]
    page = draw(
        "War", article("War"), *fronts, article("Raid", "East Front", "West Front"), article("Siege", "Raid")
    )

    page.get_by_text("repeated", exact=True).click()
    expect(page.locator(".evidence .link")).to_have_text("West Front")
    page.get_by_role("button", name="Go to its sub-events").click()
    expect(page.locator(".evidence .link")).to_have_text("East Front")
    assert titles(page).count("Siege") == 1


def test_a_cycle_is_reported(draw):
    page = draw("Hen War", article("Hen War", "Egg War"), article("Egg War", "Hen War"))

    assert titles(page) == ["Hen War", "Egg War", "Hen War"]
    expect(page.get_by_role("treeitem").last.locator(".badge")).to_have_text("cycle")
    expect(page.locator("#cycle")).to_contain_text("Egg War → Hen War")


def test_users_text_stays_text(kb, show):
    kb.add_pages([article("War"), article("Raid", summary=MARKUP, place=MARKUP)])
    predict(kb, "Raid", "War", evidence=MARKUP)
    run(kb, "MATCH (e:Event) SET e.url = 'javascript:alert(1)'")
    run(kb, "MATCH (e:Event {title: 'War'}) SET e.title = $text, e.key = 'war'", text=MARKUP)
    page = show(tree_page(kb, kb.tree("War")))

    row(page, "Raid").click()
    assert (page.title(), titles(page)) == (MARKUP, [MARKUP, "Raid"])
    expect(page.locator("blockquote")).to_have_text(MARKUP)
    expect(page.locator("img, a[href^=javascript]")).to_have_count(0)


def test_only_the_rows_in_sight_are_drawn_of_5000_events(kb, show):
    kb.add_pages([article("Event 0")])
    run(
        kb,
        """MATCH (root:Event) UNWIND range(1, 4999) AS n
        CREATE (e:Event:_EventKB) SET e = properties(root), e.title = 'Event ' + n, e.key = 'event ' + n
        WITH root, [root] + collect(e) AS events UNWIND range(1, 4999) AS n
        WITH events[n] AS child, events[(n - 1) / 20] AS parent
        CREATE (child)-[:SUB_EVENT_OF {source: 'infobox'}]->(parent)""",
    )
    page = show(tree_page(kb, kb.tree("Event 0")))

    page.get_by_role("button", name="Expand all").click()
    page.get_by_role("tree").press("End")
    expect(page.locator("[aria-selected=true]")).to_be_in_viewport()
    assert page.locator("#sheet").bounding_box()["height"] == 5000 * 28
    assert len(titles(page)) < 60

    page.get_by_role("searchbox").fill("4999")
    assert titles(page) == ["Event 0", "Event 12", "Event 249", "Event 4999"]


def test_the_command_writes_the_page_with_its_options(kb, cli, tmp_path, page):
    kb.add_pages(WAR)
    predict(kb, "Harbour Raid", "Long War")
    file = tmp_path / "new folder" / "war.html"

    assert cli("tree", "long war", "--html", file) == (0, "", f"Wrote {file}.\n")
    assert cli("tree", "long war", "--html", file, "--depth", 1, "--stated-only").exit_code == 0
    page.goto(file.as_uri())
    assert titles(page) == ["Long War", "North Campaign", "Quiet Siege"]


def test_another_file_is_not_overwritten(kb, cli, tmp_path):
    kb.add_pages(WAR)
    saved = tmp_path / "saved.html"
    saved.write_text("<p>My only copy")

    result = cli("tree", "Long War", "--html", saved)

    assert (result.exit_code, saved.read_text()) == (1, "<p>My only copy")
    assert "not a page that eventkb wrote" in result.stderr
