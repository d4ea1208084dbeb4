import pytest
from support.pages import article, edges, event_graph, predict

from eventkb import InputError
from eventkb.pages import OtherPage, Redirect, Revision

PAIR = "Siege of Arn", "Arn War"


@pytest.fixture
def war(kb):
    kb.add_pages([article("Arn War"), article(*PAIR), article("Raid on Arn")])
    return kb


def test_a_rejected_infobox_edge_stays_away_until_undone(cli, war):
    before = event_graph(war)
    assert cli("reject", "siege of arn", "arn war").exit_code == 0
    war.add_pages([article(*PAIR, revision=2)])
    assert (edges(war), edges(war, "NOT_SUB_EVENT_OF")) == ([], [PAIR])
    assert war.why(*PAIR).rejected
    assert cli("reject", *PAIR, "--undo").exit_code == 0
    assert event_graph(war)[1] == before[1]


def test_a_confirmation_replaces_the_guess_and_outlives_the_infobox(war):
    predict(war, "Raid on Arn", "Arn War")
    war.confirm("Raid on Arn", "Arn War")
    war.confirm(*PAIR)
    war.add_pages([article("Siege of Arn", revision=2)])
    assert [parent.source for title in ("Raid on Arn", PAIR[0]) for parent in war.parents(title)] == [
        "user"
    ] * 2
    war.undo(*PAIR)
    assert war.parents("Siege of Arn") == []


def test_a_rejected_pair_is_not_likely_by_another_guess(war):
    predict(war, "Raid on Arn", "Siege of Arn")
    war.reject("Raid on Arn", "Arn War")
    assert war.why("Raid on Arn", "Arn War").answer == "not known"
    assert [event.title for event in war.ancestors("Raid on Arn")] == ["Siege of Arn"]
    assert [event.title for event in war.descendants("Arn War")] == ["Siege of Arn"]


def test_a_ruling_follows_a_page_that_moves(war):
    war.confirm("Raid on Arn", "Arn War")
    war.add_pages([Redirect("Arn War", "First Arn War", Revision(2))])
    war.add_pages([article("First Arn War")])
    assert edges(war) == [("Raid on Arn", "First Arn War"), ("Siege of Arn", "First Arn War")]
    assert war.stats()["stubs"] == 0


def test_a_ruling_keeps_an_event_whose_page_is_no_longer_one(war):
    war.confirm("Raid on Arn", "Arn War")
    war.add_pages([OtherPage("Raid on Arn", Revision(2))])
    assert war.event("Raid on Arn").stub
    assert [parent.title for parent in war.parents("Raid on Arn")] == ["Arn War"]


def test_rulings_that_make_no_sense_are_refused(war):
    with pytest.raises(InputError, match="cycle"):
        war.confirm("Arn War", "Siege of Arn")
    with pytest.raises(InputError, match="same event"):
        war.confirm("Arn War", "arn war")
    with pytest.raises(InputError, match="not confirmed or rejected"):
        war.undo(*PAIR)
    assert edges(war) == [PAIR]


def test_review_puts_doubt_and_reach_first(war):
    war.add_pages([article("Great War"), article("Raid on Vale")])
    predict(war, "Raid on Vale", "Great War", 0.95)
    predict(war, "Raid on Arn", "Great War", 0.6)
    predict(war, "Arn War", "Great War", 0.7)
    assert [doubt.child for doubt in war.review()] == ["Arn War", "Raid on Arn", "Raid on Vale"]
    predict(war, "Raid on Arn", "Arn War", 0.6)
    assert [doubt.parent for doubt in war.review(limit=2)] == ["Great War", "Arn War"]
    assert [doubt.child for doubt in war.review(min_confidence=0.9)] == ["Raid on Vale"]
