import gc
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pages import article, edges, event_graph, link, run

from eventkb import InputError
from eventkb.pages import OtherPage, Redirect, Revision


def titles(kb):
    return {event["title"]: event["stub"] for event in event_graph(kb)[0]}


def test_a_link_keeps_its_sentence_section_and_kind(kb):
    hatnote = link("Siege of Arn", "Main article: Siege of Arn", section="Course", kind="hatnote")
    kb.add_pages([article("Arn War", links=[hatnote, "Siege of Arn", "Arnland"]), article("Siege of Arn")])
    first, second = (edge["properties"] for edge in event_graph(kb)[1])
    assert (first["section"], first["kind"]) == ("Course", "hatnote")
    assert second["sentence"][second["start"] : second["end"]] == "Siege of Arn"
    assert titles(kb) == {"Arn War": False, "Siege of Arn": False}


def test_only_a_name_that_reads_as_an_event_becomes_a_stub(kb):
    kb.add_pages([article("Siege of Arn", "Arnland", "Arn II", "Arn period", "Arn War", links=["Arn War"])])
    assert titles(kb) == {"Arn War": True, "Siege of Arn": False}
    assert edges(kb) == [("Siege of Arn", "Arn War")]
    assert edges(kb, "LINKS_TO") == []


def test_a_stub_goes_when_its_page_turns_out_to_be_no_event(kb):
    kb.add_pages([article("Siege of Arn", "Arn War")])
    kb.add_pages([OtherPage("Arn War", Revision(1))])
    assert titles(kb) == {"Siege of Arn": False}


def test_a_parent_and_a_redirect_may_come_later(kb):
    kb.add_pages([article("Siege of Arn", "The Troubles of Arn", links=["The Troubles of Arn"])])
    kb.add_pages([article("Arn War")])
    kb.add_pages([Redirect("The Troubles of Arn", "Arn War")])
    assert edges(kb) == edges(kb, "LINKS_TO") == [("Siege of Arn", "Arn War")]
    assert kb.event("Arn War").aliases == ("The Troubles of Arn",)
    assert titles(kb) == {"Arn War": False, "Siege of Arn": False}


def test_a_redirect_to_a_section_is_no_other_name(kb):
    raid = Redirect("Raid on Arn", "Arn War", to_section=True)
    kb.add_pages([article("Arn War", "Arn War", links=["Raid on Arn", "Arn War"]), raid])
    assert kb.event("Arn War").aliases == ()
    assert event_graph(kb)[1] == []


def test_the_newest_revision_wins_whenever_it_comes(kb):
    old = article("Siege of Arn", "Arn War", dates="1812", place="Arn")
    kb.add_pages([old])
    kb.add_pages([article("Siege of Arn", "Vale War", revision=2)])
    assert kb.add_pages([old]).unchanged == 1
    assert titles(kb) == {"Siege of Arn": False, "Vale War": True}
    assert (kb.event("Siege of Arn").dates, kb.event("Siege of Arn").place) == (None, None)
    assert kb.revisions(["Siege of Arn", "Vale War"]) == {"Siege of Arn": Revision(2)}


def test_a_hub_ingested_twice_has_each_link_once(kb):
    battles = [f"Battle {number}" for number in range(5000)]
    pages = [article("Arn War", links=battles), *map(article, battles)]
    assert kb.add_pages(pages).events == 5001
    tick = kb.changes_since(0).tick
    assert kb.add_pages(pages).unchanged == 5001
    assert kb.stats()["links"] == 5000
    assert kb.changes_since(tick) == ([], tick)


def test_what_was_read_before_an_error_is_kept(kb):
    def pages():
        yield article("Arn War")
        raise InputError("truncated")

    kb.add_pages([article("Siege of Arn", links=["Arn War"])])
    with pytest.raises(InputError):
        kb.add_pages(pages())
    assert edges(kb, "LINKS_TO") == [("Siege of Arn", "Arn War")]


def test_changes_name_the_events_that_gained_or_lost_something(kb):
    kb.add_pages([article("Siege of Arn", "Arn War"), article("Arn War"), article("Vale War")])
    tick = kb.changes_since(0).tick
    kb.add_pages([article("Siege of Arn", revision=2)])
    assert sorted(kb.changes_since(tick).titles) == ["Arn War", "Siege of Arn"]


def test_bc_dates_sort_in_cypher_and_pass_through_the_driver(kb):
    kb.add_pages([article("B", dates="24 January 41"), article("A", dates="2 September 31 BC")])
    rows = run(kb, "MATCH (e:Event) RETURN e ORDER BY e.start")
    assert [row["e"]["dates"] for row in rows] == ["2 September 31 BC", "24 January 41"]
    assert kb.event("A").dates.start.iso() == "-0030-09-02"


NAMES = st.sampled_from(["Arn War", "Vale War", "Siege of Arn", "Raid on Arn", "Arnland", "Arn II"])
REVISIONS = st.integers(1, 3)
PAGES = st.one_of(
    st.builds(
        lambda title, parents, links, revision: article(title, *parents, links=links, revision=revision),
        NAMES,
        st.lists(NAMES, max_size=2),
        st.lists(NAMES, max_size=3),
        REVISIONS,
    ),
    st.builds(Redirect, NAMES, NAMES, REVISIONS.map(Revision), st.sampled_from([False, False, True])),
    st.builds(OtherPage, NAMES, REVISIONS.map(Revision)),
)


@settings(max_examples=40)
@given(st.lists(PAGES, min_size=4, max_size=12), st.randoms(use_true_random=False))
def test_the_graph_is_the_same_in_any_order_of_runs(kb, pages, random):
    kb.reset()
    kb.add_pages(pages)
    expected = event_graph(kb)
    kb.reset()
    waiting = random.sample(pages, len(pages))
    while waiting:
        size = random.randint(1, 3)
        kb.add_pages(waiting[:size])
        del waiting[:size]
    assert event_graph(kb) == expected


def test_what_was_sent_is_not_kept_for_the_garbage_collector(kb):
    title = f"Battle of {id(kb)}"
    holders = sys.getrefcount(title)
    gc.disable()
    try:
        kb.revisions([title])
        assert sys.getrefcount(title) == holders
    finally:
        gc.enable()
