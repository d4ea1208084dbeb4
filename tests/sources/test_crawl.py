import time
from email.utils import formatdate
from unittest.mock import Mock

import pytest
from lxml import etree
from support.pages import event_graph
from support.sources import TOWN, battle, dump_xml, event_titles, page_xml, read_files
from support.wiki_api import WikiApi

from eventkb.app.wikipedia import IngestError, crawl_wikipedia
from eventkb.errors import EventKBError, InputError
from eventkb.ingest.wikipedia import client
from eventkb.ingest.wikipedia.streams import open_blocks
from eventkb.ingest.wikipedia.wikitext import read_wikitext

MAXLAG = {"error": {"code": "maxlag", "info": "Waiting for a database: 7 seconds lagged"}}


@pytest.fixture
def wiki():
    with WikiApi() as wiki:
        wiki.edit(
            "Arn War", battle("Arn War", "", ["Arn siege", "Arn", "Battle of Nowhere", "Storming of Arn"])
        )
        wiki.edit("Arn siege", "#REDIRECT [[Siege of Arn]]")
        wiki.edit("Storming of Arn", "#REDIRECT [[Siege of Arn#Assault]]")
        wiki.edit("Siege of Arn", battle("Siege of Arn", links=["Raid on Arn"]))
        wiki.edit("Raid on Arn", battle("Raid on Arn", "Siege of Arn"))
        wiki.edit("Arn", f"{TOWN} See [[Battle of Vale]].")
        wiki.edit("Battle of Vale", battle("Battle of Vale", ""))
        yield wiki


@pytest.fixture
def crawl(kb, wiki):
    return lambda *titles, **options: crawl_wikipedia(kb, titles, api_url=wiki.url, **options)


@pytest.fixture
def waits(monkeypatch):
    class Clock:
        time, now, waits = time.time, 0, []

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.waits.append(seconds)
            self.now += seconds

    monkeypatch.setattr(client, "time", Clock())
    return Clock.waits


def add_hub(wiki, count, name="Battle {}"):
    titles = [name.format(number) for number in range(count)]
    wiki.edit("Long War", battle("Long War", "", titles))
    for title in titles:
        wiki.edit(title, battle(title, "Long War"))
    return {"Long War", *titles}


@pytest.mark.parametrize(
    ("depth", "events"),
    [(0, {"Arn War"}), (None, {"Arn War", "Siege of Arn"}), (9, {"Arn War", "Siege of Arn", "Raid on Arn"})],
)
def test_a_crawl_follows_the_links_of_events_only(kb, wiki, crawl, depth, events):
    crawl("https://en.wikipedia.org/wiki/Arn_War", depth=depth)
    assert event_titles(kb) == events
    assert len(wiki.downloads) == len(set(wiki.downloads))


def test_a_crawl_gives_the_pages_of_a_dump(kb, wiki, crawl, tmp_path):
    (tmp_path / "dump.xml").write_bytes(
        dump_xml(*(page_xml(t, text, n) for t, (n, text) in wiki.pages.items()))
    )
    pages = [page for page in read_files(tmp_path)[0].pages if page.title != "Battle of Vale"]
    counts = crawl("arn_siege", depth=3)
    assert (counts.events, counts.redirects, counts.other_articles) == (3, 2, 1)
    assert kb.add_pages(pages).unchanged == len(pages)


def test_content_that_arrives_in_a_later_reply_is_not_missed(kb, wiki, crawl):
    events = add_hub(wiki, 120)
    wiki.contents_per_reply = 20
    crawl("Long War")
    assert event_titles(kb) == events
    assert max(request["titles"].count("|") + 1 for request in wiki.requests) == 50
    assert {request["maxlag"] for request in wiki.requests} == {"5"}


def test_long_titles_do_not_overflow_the_address(kb, wiki, crawl):
    events = add_hub(wiki, 50, "Battle of " + "ž" * 100 + " {}")
    crawl("Long War")
    assert event_titles(kb) == events


def test_a_spent_budget_resumes_without_downloading_twice(kb, wiki, crawl):
    events = add_hub(wiki, 70)
    runs = [crawl("Long War", max_pages=30) for _ in range(3)]
    assert [(run.events, run.out_of_budget) for run in runs] == [(30, True), (30, True), (11, False)]
    assert sorted(wiki.downloads) == sorted(events) == sorted(event_titles(kb))


def test_likely_events_get_the_budget_first(kb, crawl):
    crawl("Arn War", max_pages=2)
    assert event_titles(kb) == {"Arn War", "Siege of Arn"}


def test_a_failed_crawl_keeps_its_pages_and_resumes(kb, wiki, crawl):
    wiki.canned = [None, None, (403, {}, "")]
    with pytest.raises(EventKBError, match="HTTP 403"):
        crawl("Arn War")
    assert event_titles(kb) == {"Arn War"}
    assert crawl("Arn War").unchanged == 1
    assert event_titles(kb) == {"Arn War", "Siege of Arn"}


def test_a_refresh_downloads_only_what_changed(kb, wiki, crawl):
    crawl("Arn War", depth=2)
    wiki.edit("Siege of Arn", battle("Siege of Arn", date="1864"))
    wiki.edit("Raid on Arn", "#REDIRECT [[Siege of Arn]]")
    wiki.downloads.clear()
    crawl(refresh=True)
    assert wiki.downloads == ["Siege of Arn"]
    [_, siege] = event_graph(kb)[0]
    assert (siege["dates"], siege["aliases"]) == ("1864", ["Arn siege", "Raid on Arn"])


@pytest.mark.parametrize(("depth", "more"), [(None, set()), (1, {"Raid on Arn"})])
def test_categories(kb, wiki, crawl, depth, more):
    wiki.categories["Category:Battles"] = ["Template:Battle", "Arn", "Category:Raids", "Battle of Vale"]
    wiki.categories["Category:Raids"] = ["Category:Battles", "Raid on Arn"]
    crawl(categories="category:battles", depth=depth)
    assert event_titles(kb) == {"Battle of Vale", *more}


def test_all_events_vouches_for_the_starting_pages_only(kb, wiki, crawl, caplog):
    wiki.edit("Salt", "'''Salt''' is a mineral that is sold in the town of [[Arn]].")
    crawl("Salt")
    assert "'Salt' is not an event" in caplog.text
    crawl("Salt", all_events=True)
    assert event_titles(kb) == {"Salt"}


def test_a_wrong_start_is_named_and_the_rest_is_stored(kb, wiki, crawl):
    wiki.edit("Loop", "#REDIRECT [[Loop]]")
    with pytest.raises(IngestError) as raised:
        crawl("Arn war", "WP:About", "Loop", "Battle of Vale", categories=["Nothing"])
    assert all(name in str(raised.value) for name in ("Arn war", "Wikipedia:About", "Category:Nothing"))
    assert event_titles(kb) == {"Battle of Vale"}


def test_a_title_cannot_smuggle_others(wiki, crawl):
    with pytest.raises(InputError, match="cannot be a Wikipedia title"):
        crawl("Arn War|Arn")
    assert not wiki.requests


def test_another_language_is_refused(wiki, crawl):
    wiki.language = "de"
    with pytest.raises(InputError, match="English"):
        crawl("Arn War")


def test_it_waits_as_told_after_429_and_maxlag(kb, wiki, crawl, waits):
    wiki.canned = [(429, {"Retry-After": "17"}, "Slow down"), (200, {}, MAXLAG)]
    crawl("Arn War", depth=0)
    assert (waits, event_titles(kb)) == ([17, 10], {"Arn War"})


def test_retry_after_may_be_a_date(wiki, crawl, waits):
    wiki.canned = [(503, {"Retry-After": formatdate(time.time() + 300, usegmt=True)}, "")]
    crawl("Arn War", depth=0)
    assert waits == [pytest.approx(300, abs=60)]


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([(200, {}, MAXLAG)] * 9, "stays busy"),
        ([(429, {"Retry-After": "86400"}, "")], "stays busy"),
        ([(200, {}, "<html>Sign in</html>")], "api.php"),
        ([(200, {}, {"error": {"code": "readapidenied", "info": "No rights"}})], "No rights"),
        ([(200, {}, {"continue": {"rvcontinue": "1"}})] * 2, "same part"),
    ],
)
def test_a_server_that_will_not_answer_gets_a_message(wiki, crawl, waits, replies, message):
    wiki.canned = list(replies)
    with pytest.raises(EventKBError, match=message):
        crawl("Arn War")


def test_requests_keep_to_the_limit_for_a_minute(wiki, crawl, waits, monkeypatch):
    monkeypatch.setattr(client, "requests_per_minute", lambda url, contact: 2)
    crawl("Arn War")
    assert sum(waits) == 60 * ((len(wiki.requests) - 1) // 2) > 0


def test_wikimedias_limits():
    assert client.requests_per_minute(client.WIKIPEDIA_API, None) == 10
    assert client.requests_per_minute(client.WIKIPEDIA_API, "ann@example.org") == 200


def test_the_contact_stays_text_in_the_header():
    assert " (ann@example.org%0D%0AX: %29%C3%A9) " in client.user_agent("ann@example.org\r\nX: )é")
    with pytest.raises(InputError, match="no e-mail address"):
        client.user_agent("ann")


def test_the_command_signs_its_requests(cli, wiki):
    result = cli(
        "ingest", "wikipedia", "--title", "Arn War", "--api-url", wiki.url, "--contact", "ann@example.org"
    )
    assert (result.exit_code, "events 2" in result.stdout) == (0, True)
    [agent] = wiki.agents
    assert agent.startswith("eventkb/") and "(ann@example.org)" in agent


def test_a_terminal_is_asked_for_the_contact(cli, wiki, monkeypatch):
    monkeypatch.delenv("EVENTKB_CONTACT", raising=False)
    monkeypatch.setattr(client, "WIKIPEDIA_API", wiki.url)
    monkeypatch.setattr("eventkb.app.cli.wikipedia.sys", Mock(**{"stdin.isatty.return_value": True}))
    assert cli("ingest", "wikipedia", "--title", "Arn War", stdin="ann@example.org\n").exit_code == 0
    assert "(ann@example.org)" in wiki.agents.pop()


def test_real_articles_come_out_as_from_their_dump(kb, wiki, crawl, shared_data):
    path = shared_data / "wikipedia" / "events.xml.bz2"
    with open_blocks(path) as blocks:
        for page in etree.fromstring(b"".join(blocks)).iterfind("{*}page"):
            wiki.edit(page.findtext("{*}title"), page.findtext("{*}revision/{*}text"))
    crawl("American Civil War", depth=2)
    events = event_titles(kb)
    stored = kb.contents(events)
    assert {"Battle of Gettysburg", "Battle of Nashville"} < events
    assert all(stored[title].links == read_wikitext(title, wiki.pages[title][1]).links for title in events)
