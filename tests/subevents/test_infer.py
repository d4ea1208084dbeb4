"""`infer subevents` with the shipped model, on a real database."""

import random
import subprocess
import sys
from dataclasses import replace

import pytest
from support.pages import article, edges, link, run
from support.subevents import arn_war, event, predictions, wars

from eventkb.app.subevents import infer_subevents
from eventkb.errors import DatabaseError
from eventkb.pages import OtherPage, Redirect, Revision
from eventkb.store import guesses

ARN_WAR = {
    ("Coast campaign", "Arn War"),
    ("Battle of Arn", "Coast campaign"),
    ("Siege of Dun", "Coast campaign"),
}


def infer(kb, **options):
    return infer_subevents(kb, **{"workers": 1} | options)


def from_scratch(kb):
    """The predictions of a first run on this graph."""
    run(kb, "MATCH (node:_Scored|_Inference) DETACH DELETE node")
    run(kb, "MATCH ()-[edge:PREDICTED_SUB_EVENT_OF]->() DELETE edge")
    infer(kb)
    return predictions(kb)


def test_a_hierarchy_is_found_where_nothing_is_stated(kb, cli):
    kb.add_pages(arn_war())
    result = cli("infer", "subevents")
    assert result.exit_code == 0 and "Predicted sub-event edges: 3." in result.stdout
    assert set(predictions(kb)) == ARN_WAR
    [step] = kb.why("Battle of Arn", "Coast campaign").steps
    assert step.sentence == "The Battle of Arn took place in 3 May 1803 as part of the Coast campaign."
    assert step.section == "Lead" and step.url.endswith("/Battle_of_Arn") and 0.5 < step.confidence < 1
    assert kb.why("Siege of Dun", "Arn War").answer == "likely"


def test_evidence_in_the_parents_article_points_there(kb):
    kb.add_pages(
        [
            event("Arn War", "1801–1809", covers=["1803 Arn War campaign"]),
            event("1803 Arn War campaign", "1803"),
        ]
    )
    infer(kb)
    edge = predictions(kb)["1803 Arn War campaign", "Arn War"]
    assert edge["section"] == "Course" and edge["url"].endswith("/Arn_War")


def test_stated_edges_are_neither_changed_nor_repeated(kb):
    kb.add_pages(arn_war(stated=True))
    assert infer(kb).edges == 0
    assert set(edges(kb)) == ARN_WAR


def test_dates_that_do_not_overlap_bar_an_edge_and_unknown_ones_do_not(kb):
    battle = event("Battle of Arn", "3 May 1811", within="Arn War")
    war = event("Arn War", "1801–1809", covers=["Battle of Arn"])
    kb.add_pages([war, battle])
    assert infer(kb).edges == 0
    kb.add_pages([replace(battle, dates=None, prose_dates=None, revision=Revision(2))])
    assert infer(kb).edges == 1


def test_other_subjects_are_read_too_and_a_cause_is_no_parent(kb):
    marathon = "The race was cut short because of the Arn pandemic."
    kb.add_pages(
        [
            event("2031 Arnland election", "4 May 2031"),
            event("2031 Arnland election in Vale", "4 May 2031", within="2031 Arnland election"),
            event("Arn pandemic", "2019–2023"),
            replace(event("2020 Arn Marathon", "1 March 2020"), links=(link("Arn pandemic", marathon),)),
        ]
    )
    infer(kb)
    assert set(predictions(kb)) == {("2031 Arnland election in Vale", "2031 Arnland election")}


def test_a_part_named_after_its_whole_is_nearly_sure_and_a_qualifier_is_not(kb):
    cup, final, qualifier = "2031 Arn Cup", "2031 Arn Cup final", "2031 Arn Cup qualification"
    kb.add_pages(
        [
            event(cup, "1–30 June 2031", covers=[final], mentions=[qualifier]),
            event(final, "30 June 2031"),
            event(qualifier, "2031"),
        ]
    )
    infer(kb)
    assert set(predictions(kb)) == {(final, cup)} and predictions(kb)[final, cup]["confidence"] > 0.95


def test_an_election_during_a_war_is_no_part_of_it_as_a_battle_is(kb):
    war = event("Arn War", "1801–1809")
    during = [
        replace(event(title, "1803"), summary=text, links=(link("Arn War", text),))
        for title in ("1803 Vale election", "Battle of Vale")
        for text in [f"The {title} took place during the Arn War."]
    ]
    kb.add_pages([war, *during])
    infer(kb)
    assert set(predictions(kb)) == {("Battle of Vale", "Arn War")}


def test_an_empty_graph_and_one_without_links_give_nothing(kb):
    assert infer(kb)[:3] == (0, 0, 0)
    kb.add_pages([article("Battle of Arn", "Arn War")])
    assert infer(kb)[:3] == (1, 0, 0)


def test_rulings_outlast_infer_and_can_be_undone(kb):
    kb.add_pages(arn_war())
    infer(kb)
    before = predictions(kb)
    kb.reject("Battle of Arn", "Coast campaign")
    kb.confirm("Siege of Dun", "Coast campaign")
    infer(kb, full=True)
    assert set(predictions(kb)) == {("Coast campaign", "Arn War")}
    kb.undo("Battle of Arn", "Coast campaign")
    kb.undo("Siege of Dun", "Coast campaign")
    infer(kb)
    assert predictions(kb) == before


def test_a_small_ingest_scores_only_what_changed(kb):
    kb.add_pages(pages := wars(stated_share=0.5))
    assert infer(kb).articles == len(pages)
    assert infer(kb)[:2] == (0, 0)
    kb.add_pages([event("Raid on Zell", "1701", within=pages[0].title)])
    assert infer(kb)[:2] == (1, 1)
    assert ("Raid on Zell", pages[0].title) in predictions(kb)


def test_a_hub_that_gains_a_link_is_not_scored_again(kb):
    battles = [event(f"Battle of Arn ({year})", str(year), within="Arn War") for year in range(1801, 1809)]
    kb.add_pages([event("Arn War", "1801–1809", covers=["Siege of Dun"]), *battles])
    infer(kb)
    kb.add_pages([event("Siege of Dun", "1804")])
    assert infer(kb)[:2] == (1, 1)


@pytest.mark.parametrize("seed", range(3))
def test_any_series_of_changes_gives_the_graph_of_a_first_run(kb, monkeypatch, seed):
    for name in ("_EVENTS", "_PAIRS", "_DECIDED_EVENTS"):
        monkeypatch.setattr(guesses, name, 15)
    chance = random.Random(seed)
    pages, others = wars(2, stated_share=0.4, seed=seed), wars(2, stated_share=0.4, seed=seed + 10)
    chance.shuffle(pages)
    kb.add_pages(pages[:20])
    infer(kb)
    kb.add_pages(pages[20:])
    infer(kb)
    kb.reject(*chance.choice(list(predictions(kb))))
    kb.confirm(*chance.choice(list(predictions(kb))))
    kb.add_pages(replace(page, revision=Revision(2)) for page in chance.sample(others, 5))
    infer(kb)
    gone, merged, kept = chance.sample([page.title for page in pages if "campaign" in page.title], 3)
    kb.add_pages([OtherPage(gone, Revision(3)), Redirect(merged, kept, Revision(3))])
    infer(kb)
    step_by_step = predictions(kb)
    assert len(step_by_step) > 5 and step_by_step == from_scratch(kb)


def test_an_edge_high_up_makes_one_far_below_redundant(kb):
    siege = event("Siege of Dun", "1804", within="Arn War")
    kb.add_pages(
        [replace(siege, parents=("Dun offensive",)), event("Arn War", "1801–1809", covers=["Siege of Dun"])]
    )
    kb.add_pages([article("Dun offensive", "Coast campaign"), article("Coast campaign")])
    infer(kb)
    assert set(predictions(kb)) == {("Siege of Dun", "Arn War")}
    kb.confirm("Coast campaign", "Arn War")
    assert infer(kb).edges == 0


def test_text_stays_text(kb):
    title = 'Battle of Arn\'}) DETACH DELETE (e) // "x"'
    kb.add_pages([event("Arn War", "1801–1809", covers=[title]), event(title, "1803", within="Arn War")])
    infer(kb)
    assert set(predictions(kb)) == {(title, "Arn War")}


KILLED_RUN = """
import os, signal, sys
from eventkb import KnowledgeBase, database
from eventkb.app.subevents import infer_subevents
from eventkb.store import guesses

guesses._EVENTS = guesses._DECIDED_EVENTS = 10
run, calls = database.Transaction.run, []

def run_until_killed(tx, name, /, **parameters):
    calls.append(name)
    if calls.count(sys.argv[1]) == 2:
        os.kill(os.getpid(), signal.SIGKILL)
    return run(tx, name, **parameters)

database.Transaction.run = run_until_killed
infer_subevents(KnowledgeBase(), workers=1)
"""


@pytest.mark.parametrize("query", ["note_events", "mark_scored", "publish"])
def test_a_killed_run_leaves_the_old_predictions_and_the_next_gives_the_clean_graph(
    kb, server_environment, query
):
    kb.add_pages(wars(2, stated_share=0.5))
    infer(kb)
    before = predictions(kb)
    kb.add_pages(replace(page, revision=Revision(2)) for page in wars(3, stated_share=0.5, seed=1))
    left_by_ingest = predictions(kb)
    assert subprocess.run([sys.executable, "-c", KILLED_RUN, f"subevents/{query}"]).returncode == -9
    assert predictions(kb) == left_by_ingest
    infer(kb)
    resumed = predictions(kb)
    assert resumed != before and resumed == from_scratch(kb)


def test_readers_see_the_old_predictions_until_all_new_ones_are_there(kb, monkeypatch):
    kb.add_pages(wars(2, stated_share=0))
    infer(kb)
    before, seen = predictions(kb), []
    read_above = guesses.read_above
    monkeypatch.setattr(guesses, "_DECIDED_EVENTS", 10)
    monkeypatch.setattr(guesses, "read_above", lambda rows: seen.append(predictions(kb)) or read_above(rows))
    infer(kb, full=True)
    assert len(seen) > 4 and all(view == before for view in seen)


def test_of_two_runs_at_once_the_later_one_finishes(kb):
    kb.add_pages(arn_war())
    earlier = guesses.Run(kb, "another model")
    infer(kb)
    with pytest.raises(DatabaseError, match="Another `infer`"):
        earlier.publish(lambda events: {})
    assert set(predictions(kb)) == ARN_WAR


def test_worker_processes_and_a_dask_cluster_give_the_same_graph(kb, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr(guesses, "_EVENTS", 10)
    kb.add_pages(wars(2, stated_share=0.5))
    infer(kb)
    alone = predictions(kb)
    assert infer(kb, full=True, workers=2).pairs and predictions(kb) == alone
    with LocalCluster(n_workers=1, threads_per_worker=1, dashboard_address=None, host="127.0.0.1") as cluster:
        assert infer(kb, full=True, scheduler=cluster.scheduler_address).pairs and predictions(kb) == alone


def test_nothing_heavy_is_loaded_when_nothing_changed(kb, server_environment):
    kb.add_pages(arn_war())
    infer(kb)
    script = """
import sys
from eventkb import KnowledgeBase
from eventkb.app.subevents import infer_subevents
heavy = {"spacy", "sklearn", "eventkb.inference.subevents.storage"}
print(infer_subevents(KnowledgeBase()).edges, *heavy & set(sys.modules))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout == "3\n"
