"""`eventkb browse`, and Neo4j Browser itself in Chromium."""

import io
import json
import re
import webbrowser
import zipfile
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from support.news import annotated
from support.pages import article, predict, run
from support.views import guarded_page

from eventkb import DatabaseError, KnowledgeBase, cypher
from eventkb.connection import address_of
from eventkb.views.browser import browser_url, served_at
from eventkb.views.browser_files import browser_files, runnable

WAR = "Ann & Bo's 5%+ war; \\"
STYLE = json.loads(browser_files()["style.grass"])


@pytest.fixture(scope="module")
def local(local_server):
    """The local server itself, also where the other tests use Docker."""
    with KnowledgeBase(local_server.home) as kb:
        kb.reset()
        kb.add_pages([article(WAR), article("Siege", WAR, links=["Raid"]), article("Raid"), article("Riot")])
        predict(kb, "Raid", WAR)
        kb.add_documents([annotated("day-1", "Strike", "Staff walked out.", [("walked", 1)])])
        run(kb, "MATCH (c:Chain) CREATE (c)<-[:IN_STORY]-(:Story:_EventKB {id: 's', name: 'Unrest'})")
        yield kb
        kb.reset()


@pytest.fixture
def browse(local, local_server, run_cli, monkeypatch):
    monkeypatch.setenv("EVENTKB_HOME", str(local_server.home))
    return lambda *arguments: run_cli("browse", "--no-open", *arguments)


@pytest.fixture(scope="module")
def browser(local, chromium):
    """Browser at the address that `browse` gives, signed in."""
    with guarded_page(chromium) as (page, faults):
        page.goto(browser_url(local, WAR))
        page.get_by_test_id("password").fill(local.db.address.password)
        page.get_by_test_id("connect").click()
        expect(page.get_by_role("link", name="favourites.zip")).to_be_visible()
        yield page
    assert faults == []


def arguments(url):
    return {key: values[0] for key, values in parse_qs(urlsplit(url.strip()).query).items()}


def favourites():
    with zipfile.ZipFile(io.BytesIO(browser_files()["favourites.zip"])) as archive:
        return {Path(name).stem: archive.read(name).decode() for name in archive.namelist()}


def drop(page, name):
    """Drops one of the files that the server serves on the window."""
    transfer = page.evaluate_handle(
        """async name => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([await (await fetch(`eventkb/${name}`)).blob()], name));
            return transfer;
        }""",
        name,
    )
    page.get_by_test_id("main").dispatch_event("drop", {"dataTransfer": transfer})


def run_editor(page, text=None):
    if text:
        page.get_by_test_id("activeEditor").locator("textarea").focus()
        page.keyboard.press("ControlOrMeta+A")
        page.keyboard.insert_text(text)
    frames = page.get_by_test_id("frame")
    before = frames.count()
    page.get_by_test_id("editor-Run").click()
    expect(frames).to_have_count(before + 1)
    return frames.first


def captions(frame, count):
    expect(frame.locator("g.node")).to_have_count(count)
    return sorted(" ".join(text.split()) for text in frame.locator("g.node").all_text_contents())


def test_the_ready_query_draws_captions_and_two_edge_colours(browser):
    frame = run_editor(browser)

    assert captions(frame, 3) == [WAR, "Raid", "Siege"]
    edges = frame.locator("g.relationship").all()
    assert sorted(
        (edge.text_content(), edge.locator("path").first.get_attribute("fill")) for edge in edges
    ) == [
        ("part of", "#3B7DD8"),
        ("predicted", "#E8820C"),
    ]


def test_every_label_has_a_caption(browser):
    frame = run_editor(browser, "MATCH (n) WHERE n.title = 'Riot' OR n:Document|Chain|Mention|Story RETURN n")

    assert captions(frame, 6) == ["Riot", "Strike - day-1", "Unrest", "internal Riot", "walked", "walked"]


def test_the_guide_holds_each_query_unharmed_and_runs_it(browser):
    guide = browser.get_by_test_id("frame").filter(has_text="eventkb/guide.html")
    for name, text in favourites().items():
        guide.get_by_test_id("nextSlide").click()
        expect(guide.locator("h3")).to_have_text(name)
        assert text.endswith(guide.locator("pre.runnable").text_content())
        if name == "roots":
            guide.locator("pre.runnable").click()
            expect(run_editor(browser).locator("table")).to_contain_text("Ann & Bo's")


def test_the_style_can_be_dropped_on_a_browser_that_lacks_it(browser):
    run_editor(browser, ":style reset")
    frame = run_editor(browser, "MATCH path = ()-[:PREDICTED_SUB_EVENT_OF]->() RETURN path")
    expect(frame.locator("g.relationship path").first).to_have_attribute("fill", "#A5ABB6")

    drop(browser, "style.grass")

    expect(browser.locator("g.relationship path").first).to_have_attribute("fill", "#E8820C")


def test_the_favourites_can_be_dropped_on_browser(browser):
    drop(browser, "favourites.zip")
    browser.get_by_test_id("navigationFavorites").click()
    browser.get_by_test_id("expandFolder-eventkb").click()

    for name in favourites():
        expect(browser.get_by_test_id(f"scriptTitle-{name}")).to_be_visible()


def test_every_named_query_is_a_favourite_that_runs_without_parameters(local):
    assert set(cypher.names()) < set(favourites())
    for text in favourites().values():
        run(local, text)


def test_the_style_names_every_public_label():
    texts = (path.read_text(encoding="utf-8") for path in cypher.FOLDER.rglob("*.cypher"))
    labels = {label for text in texts for label in re.findall(r":([A-Z]\w+):_EventKB", text)}

    assert labels >= {"Event", "Document", "Chain", "Mention"}
    assert [label for label in labels if "caption" not in STYLE.get(f"node.{label}", {})] == []


@settings(max_examples=15)
@given(st.lists(st.sampled_from([*"'\"\\`$;&#%+\n/*é😀", "\\u0027", "$title", "//"])).map("".join))
@example("\\u0027}) DETACH DELETE event //")
@example("\\&\\\\;")
def test_a_title_stays_text_in_the_query(local, title):
    with local.db.session("WRITE") as session, session.begin_transaction() as tx:
        tx.run("CREATE (:Event:_EventKB {title: $title})", title=title).consume()
        rows = tx.run(runnable("browser/hierarchy", title=title)).data()
        tx.rollback()

    assert [row["event"] for row in rows] == [{"title": title}]


def test_browse_prints_the_address_and_tells_the_password(browse, local_server):
    result = browse("siege")

    ports = local_server.ports()
    assert result.stdout.startswith(f"http://localhost:{ports.http}/browser/?")
    assert arguments(result.stdout)["connectURL"] == f"bolt://neo4j@127.0.0.1:{ports.bolt}"
    assert "'Siege'" in arguments(result.stdout)["arg"]
    assert local_server.password in result.stderr
    assert local_server.password not in result.stdout


def test_without_a_title_browse_draws_the_largest_hierarchy(browse):
    assert arguments(browse().stdout)["arg"] == runnable("browser/hierarchy", title=WAR)


def test_an_unknown_title_suggests_near_ones(browse):
    result = browse("Seige")

    assert (result.exit_code, result.stdout) == (1, "")
    assert "Did you mean: Siege" in result.stderr


def test_with_neo4j_uri_browse_asks_that_server_and_keeps_the_password(
    browse, local_server, monkeypatch, tmp_path
):
    address = address_of(local_server)
    monkeypatch.setenv("EVENTKB_HOME", str(tmp_path))
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)

    result = browse()

    assert result.stdout.startswith(f"http://localhost:{local_server.ports().http}/browser/?")
    assert address.password not in result.stdout + result.stderr
    assert str(tmp_path / "browser") in result.stderr
    assert sorted(path.name for path in tmp_path.rglob("*.*")) == ["favourites.zip", "style.grass"]


HTTP = {"server.http.enabled": "true", "server.http.advertised_address": "inner:7000"}
HTTPS = {"server.https.enabled": "true", "server.https.advertised_address": "inner:7001"}


@pytest.mark.parametrize(
    ("uri", "settings", "expected"),
    [
        ("neo4j://db.example:7687", HTTP | HTTPS, "http://db.example:7000/browser/"),
        ("neo4j+s://db.example", HTTP | HTTPS, "https://db.example:7001/browser/"),
        ("bolt://[::1]:7687", HTTP, "http://[::1]:7000/browser/"),
        ("neo4j+s://1a2b3c4d.databases.neo4j.io", {}, "https://browser.neo4j.io/"),
    ],
)
def test_where_other_servers_serve_browser(uri, settings, expected):
    assert served_at(uri, settings) == expected


def test_a_server_without_http_needs_at():
    with pytest.raises(DatabaseError, match="--at"):
        served_at("bolt://db.example", HTTP | {"server.http.enabled": "false"})


def test_at_replaces_browsers_address(browse):
    assert browse("--at", "http://localhost:8080/b/").stdout.startswith(
        "http://localhost:8080/b/?connectURL="
    )
    assert "must look like" in browse("--at", "localhost:8080").stderr


@pytest.mark.parametrize("display", [":0", None])
def test_a_window_opens_only_on_a_desktop(browse, run_cli, monkeypatch, display):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)
    monkeypatch.setattr("eventkb.views.browser.sys", SimpleNamespace(platform="linux"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"):
        monkeypatch.delenv(name, raising=False)
    if display:
        monkeypatch.setenv("DISPLAY", display)

    result = run_cli("browse")

    assert opened == ([result.stdout.strip()] if display else [])
    assert ("Open that address" in result.stderr) == (not display)
