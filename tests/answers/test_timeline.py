import json

import pytest
from support.pages import article, predict

from eventkb import InputError


def titles(entries):
    return [entry.title for entry in entries]


def test_an_undated_event_inherits_its_nearest_dates_marked_as_inferred(war):
    assert war.when("siege of arn")[2:5] == ("3–25 June 1812", None, False)
    assert war.when("Storming of the Mill")[2:5] == ("3–25 June 1812", "Siege of Arn", False)
    assert war.when("Ambush at Dun")[2:5] == ("2 February 1812", "Raid on Kell", True)
    assert war.when("Ambush at Dun", stated_only=True).dates is None
    assert war.when("Ambush at Dun", min_confidence=0.7).dates is None


def test_a_stated_parent_gives_the_dates_before_a_predicted_one(war):
    war.add_pages([article("Skirmish at Ley", "Arn War")])
    predict(war, "Skirmish at Ley", "Siege of Arn")
    assert war.when("Skirmish at Ley")[3:5] == ("Arn War", False)


@pytest.mark.parametrize(("year", "next_year"), [("1811", "1812"), ("31 BC", "30 BC")])
def test_the_shortest_parent_can_span_new_year(kb, year, next_year):
    winter = article("Winter raids", dates=f"20 December {year} – 5 January {next_year}")
    long = article("Long campaign", dates=f"1 March – 31 December {year}")
    kb.add_pages([winter, long, article("Raid on Ley", winter.title, long.title)])
    assert kb.when("Raid on Ley").inferred_from == "Winter raids"


def test_a_year_in_order(war, cli):
    result = cli("timeline", "arn war", "--from", 1812, "--to", 1812, "--format", "json")
    assert [(row["title"], row["inferred_from"], row["predicted"]) for row in json.loads(result.stdout)] == [
        ("Coast campaign", None, False),
        ("Raid on Kell", None, True),
        ("Ambush at Dun", "Raid on Kell", True),
        ("Siege of Arn", None, False),
        ("Storming of the Mill", "Siege of Arn", False),
    ]
    assert "Siege of Arn" in cli("when", "storming of the mill").stdout


def test_periods_and_filters(war):
    assert len(war.timeline("Arn War")) == 7
    assert titles(war.timeline("Arn War", 1812, 1812, within=True, stated_only=True)) == [
        "Siege of Arn",
        "Storming of the Mill",
    ]
    # The mill may have fallen on any day of the siege, so it is not claimed for one of them.
    assert titles(war.timeline("Arn War", "June 4, 1812", "4.6.1812")) == ["Coast campaign", "Siege of Arn"]
    for start, end in (("summer 1812", "Summer 1812"), ("6/1812", "06.1812")):
        assert titles(war.timeline("Arn War", start, end, within=True)) == [
            "Siege of Arn",
            "Storming of the Mill",
        ]
    assert titles(war.timeline("Elder Wars", "40 bc", "31 BC")) == ["Battle of Old Ford"]
    assert war.timeline("Elder Wars", "30 BC") == war.timeline("Elder Wars", -29) == []
    assert len(war.timeline("Elder Wars", -30, 9999)) == 1
    with pytest.raises(InputError, match="before it starts"):
        war.timeline("Arn War", 1813, 1812)


def test_a_rejected_pair_does_not_return_through_a_longer_guess(war):
    war.add_pages([article("Skirmish at Ley", "Raid on Kell", dates="1812")])
    below = {"Skirmish at Ley", "Ambush at Dun"}
    assert below <= set(titles(war.timeline("Arn War")))
    for title in below:
        war.reject(title, "Arn War")
    assert not below & set(titles(war.timeline("Arn War")))
    assert not below & set(titles(war.context("What happened in the Arn War?").sub_events))
    assert war.context("Skirmish at Ley").events[0].likely_part_of == []


def test_stacked_diamonds_and_a_cycle_return_at_once(kb):
    kb.add_pages([article("Battle 0", "Battle 30", dates="1800")])
    kb.add_pages(
        page
        for n in range(30)
        for page in (
            article(f"Raid {n}", f"Battle {n}"),
            article(f"Siege {n}", f"Battle {n}"),
            article(f"Battle {n + 1}", f"Raid {n}", f"Siege {n}"),
        )
    )
    assert len(kb.timeline("Battle 0", 1800, 1800)) == 90
    assert kb.when("Battle 30").inferred_from == "Battle 0"
    assert kb.context("What happened during Battle 0?").sub_events
    assert kb.context("What happened during Battle 0 in 1800?").events
