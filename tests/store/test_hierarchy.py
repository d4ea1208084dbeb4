import json

import pytest
from support.pages import article, predict, run

from eventkb import NotFoundError
from eventkb.pages import Redirect


@pytest.fixture
def war(kb):
    kb.add_pages(
        [
            article("Arn–Vale War", "Great Northern Conflict", dates="1810–1815"),
            article("Coast campaign", "Arn–Vale War", dates="1812"),
            article(
                "Siege of Arn", "Coast campaign", "Arn–Vale War", dates="May 1812", links=["Coast campaign"]
            ),
            article("Raid on Arn", dates="3 May 1812"),
            article("Battle of Évora", "Arn–Vale War", dates="1820"),
            Redirect("Five Years' War", "Arn–Vale War"),
        ]
    )
    predict(kb, "Raid on Arn", "Siege of Arn", 0.7, "The raid opened the siege.")
    return kb


@pytest.mark.parametrize(
    "typed",
    [
        "arn-vale war",
        " ARN_VALE_WAR ",
        "Five Years' War",
        "“the Arn–Vale War”.",
        "five years’ war",
        "https://en.m.wikipedia.org/wiki/Arn%E2%80%93Vale_War#Course",
        "https://en.wikipedia.org/w/index.php?title=Arn%E2%80%93Vale_War&action=history",
    ],
)
def test_a_title_is_matched_as_people_type_it(war, typed):
    assert war.event(typed).title == "Arn–Vale War"


def test_titles_that_differ_in_case_alone_need_their_exact_spelling(kb):
    kb.add_pages([article("Siege of Arn"), article("Siege Of Arn")])
    assert kb.event("Siege Of Arn").title == "Siege Of Arn"
    with pytest.raises(NotFoundError, match="Several") as error:
        kb.event("SIEGE OF ARN")
    assert error.value.suggestions == ["Siege Of Arn", "Siege of Arn"]


def test_a_short_form_yields_to_a_title_that_is_spelled_so(kb):
    kb.add_pages([article("World War II"), article("Troubles"), article("The Troubles")])
    assert [kb.event(typed).title for typed in ("ww2", "the troubles")] == ["World War II", "The Troubles"]


def test_a_csv_without_rows_has_its_header(cli, war):
    assert cli("parents", "Great Northern Conflict", "--format", "csv").stdout.startswith("title,kind,")
    assert cli("query", "UNWIND [] AS n RETURN n", "--format", "csv").stdout == "n\n"


def test_a_miss_suggests_near_titles(cli, war):
    result = cli("parents", "seige of arn")
    assert result.exit_code == 1
    assert "Did you mean: Siege of Arn" in result.stderr


@pytest.mark.parametrize("typed", ["", "(", "war AND", "title:*", "\\", "a" * 20_000, "\udcff"])
def test_odd_titles_are_only_misses(war, typed):
    with pytest.raises(NotFoundError):
        war.event(typed)


def test_relatives_reached_through_a_prediction_are_marked(war):
    assert [(r.title, r.predicted) for r in war.descendants("Coast campaign")] == [
        ("Siege of Arn", False),
        ("Raid on Arn", True),
    ]
    assert all(relative.predicted for relative in war.ancestors("Raid on Arn"))
    assert [r.title for r in war.ancestors("battle of evora") if r.stub] == ["Great Northern Conflict"]


@pytest.mark.parametrize("edges", [{"stated_only": True}, {"min_confidence": 0.8}])
def test_every_reader_can_leave_predictions_out(war, edges):
    assert war.parents("Raid on Arn", **edges) == war.ancestors("Raid on Arn", **edges) == []
    assert war.descendants("Siege of Arn", **edges) == war.tree("Siege of Arn", **edges).children == []
    assert war.why("Raid on Arn", "Siege of Arn", **edges).answer == "not known"


def test_the_tree_shows_each_event_under_its_nearest_parent(cli, war):
    assert cli("tree", "great northern conflict").stdout.splitlines() == [
        "Great Northern Conflict [stub]",
        "└── Arn–Vale War (1810–1815)",
        "    ├── Coast campaign (1812)",
        "    │   └── Siege of Arn (May 1812)",
        "    │       └╌╌ Raid on Arn (3 May 1812) [predicted 0.70]",
        "    └── Battle of Évora (1820)",
    ]
    rows = json.loads(cli("tree", "Coast campaign", "--depth", "1", "--format", "json").stdout)
    assert [(row["depth"], row["title"], row["parent"]) for row in rows] == [
        (0, "Coast campaign", None),
        (1, "Siege of Arn", "Coast campaign"),
    ]


def test_a_cut_tree_is_the_top_of_the_whole_one(war):
    war.add_pages([article("Fall of the Gate", "Siege of Arn", "Great Northern Conflict")])
    for root in ("Great Northern Conflict", "Arn–Vale War"):
        whole = list(war.tree(root).rows())
        for depth in range(4):
            assert list(war.tree(root, depth=depth).rows()) == [row for row in whole if row["depth"] <= depth]


def test_why_gives_each_step_its_evidence(war):
    explanation = war.why("Raid on Arn", "Coast campaign")
    assert explanation.answer == "likely"
    assert [(s.source, s.confidence, s.sentence, s.section) for s in explanation.steps] == [
        ("predicted", 0.7, "The raid opened the siege.", "Lead"),
        ("infobox", None, "It followed the Coast campaign.", "Lead"),
    ]
    assert explanation.steps[1].url == "https://en.wikipedia.org/wiki/Siege_of_Arn"


def test_why_prefers_a_longer_stated_path_and_flags_dates(war):
    predict(war, "Siege of Arn", "Great Northern Conflict")
    assert war.why("Siege of Arn", "Great Northern Conflict").answer == "yes"
    assert war.why("Battle of Évora", "Arn–Vale War").dates_conflict
    assert war.why("Arn–Vale War", "Siege of Arn").answer == "not known"
    assert war.why("Siege of Arn", "Siege of Arn").answer == "not known"


def test_roots_and_stats(war):
    assert war.roots() == ["Great Northern Conflict"]
    assert {name: count for name, count in war.stats().items() if count} == {
        "events": 5,
        "stubs": 1,
        "stated_edges": 5,
        "predicted_edges": 1,
        "links": 1,
    }


def test_stacked_diamonds_and_a_cycle_return(cli, kb):
    pages = [article("Top 0"), article("Ring A", "Ring B"), article("Ring B", "Ring A")]
    for level in range(30):
        pages += [article(f"{side} {level}", f"Top {level}") for side in ("Left", "Right")]
        pages.append(article(f"Top {level + 1}", f"Left {level}", f"Right {level}"))
    kb.add_pages(pages)
    assert len(kb.descendants("Top 0")) == len(kb.ancestors("Top 30")) == 90
    assert len(list(kb.tree("Top 0").walk())) == 121
    assert len(kb.why("Top 30", "Top 0").steps) == 60
    assert kb.why("Top 30", "Ring A").answer == "not known"
    assert {"child": "Top 30", "ancestor": "Top 0"} in kb.db.read("closure")
    assert [sorted(ring) for ring in kb.cycles()] == [["Ring A", "Ring B"]]
    assert "cycle" in cli("tree", "Ring A").stderr


def test_a_chain_deeper_than_pythons_stack_prints(cli, kb):
    kb.add_pages(article(f"Step {number + 1}", f"Step {number}") for number in range(1200))
    assert len(cli("tree", "Step 1").stdout.splitlines()) == 1200


def test_titles_stay_text_in_terminals_and_spreadsheets(cli, kb):
    kb.add_pages([article("=1+1 \x1b[31m'}) War"), article("Siege of Arn", "=1+1 \x1b[31m'}) War")])
    assert "\x1b" not in cli("parents", "Siege of Arn").stdout + cli("tree", "=1+1 \x1b[31m'}) War").stdout
    assert cli("parents", "Siege of Arn", "--format", "csv").stdout.splitlines()[1].startswith("'=1+1")


def test_other_peoples_nodes_are_not_read_changed_or_deleted(kb):
    run(
        kb,
        "CREATE (:Event {title: 'Arn War', key: 'arn war', mine: 1})-[:SUB_EVENT_OF]->(:Event {title: 'X'})",
    )
    theirs = (
        "MATCH (e:Event&!_EventKB) RETURN properties(e) AS e, COUNT { (e)--() } AS edges ORDER BY e.title"
    )
    before = run(kb, theirs)
    kb.add_pages([article("Arn War"), article("Siege of Arn", "Arn War", links=["Arn War"])])
    assert kb.parents("Arn War") == []
    assert (kb.stats()["events"], kb.stats()["stated_edges"]) == (2, 1)
    kb.reset()
    assert run(kb, theirs) == before
    assert kb.stats()["events"] == 0


def test_reset_refuses_to_cut_someone_elses_edge(cli, kb):
    kb.add_pages([article("Arn War")])
    run(kb, "MATCH (e:Event) CREATE (:Note)-[:ABOUT]->(e)")
    result = cli("db", "reset", "--yes")
    assert (result.exit_code, kb.stats()["events"]) == (1, 1)
    assert "Note" in result.stderr


def test_reset_asks_first(cli, war):
    assert cli("db", "reset", stdin="n\n").exit_code == 1
    assert war.stats()["events"] == 5


def test_scratch_writes_are_rolled_back(kb):
    with kb.scratch() as scratch:
        scratch.add_pages([article("Arn War")])
        assert (scratch.stats()["events"], kb.stats()["events"]) == (1, 0)
    assert kb.stats()["events"] == 0
