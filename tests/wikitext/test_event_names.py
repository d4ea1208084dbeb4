import pytest

from eventkb.event_names import kind_of_name, reads_as_event


@pytest.mark.parametrize(
    ("title", "kind"),
    [
        ("Arn Wars", "war"),
        ("World War II", "war"),
        ("Vale wars of independence", "war"),
        ("Eastern Front (World War II)", "campaign"),
        ("Second Battle of Arn (1200)", "battle"),
        ("Fall of Arn", "battle"),
        ("Gulf of Arn incident", "event"),
        ("2006 Arn, Vale shooting", "attack"),
        ("Resistance during the Arn War", "war"),
        ("Operation Tor", "operation"),
        ("1950 Arnland coup d'état attempt", "uprising"),
        ("Severe Tropical Cyclone Tor", "storm"),
        ("2005 Atlantic hurricane season", "storm season"),
        ("Arn Airways Flight 12", "accident"),
        ("Arnland general election, 1950", "election"),
        ("1966 Arn Cup Group 3", "sport"),
        ("1990 NFL season", "sport"),
    ],
)
def test_events(title, kind):
    assert reads_as_event(title)
    assert kind_of_name(title) == kind


@pytest.mark.parametrize(
    "title",
    [
        "",
        "Arnland",
        "Arn II",
        "Arn period",
        "Arn's wars",
        "Arn War Memorial",
        "Arn Liberation Front",
        "Arn Cup",
        "Battle",
        "Civil war",
        "Prisoner of war",
        "Law of armed conflict",
        "Ministry of War",
        "Battle of Arn (film)",
        "List of wars involving Arnland",
        "History of the Arn War",
        "Mass shootings in Arnland",
        "Atlantic hurricane season",
        "1990 in Arnland",
        "1990–91 Arn F.C. season",
    ],
)
def test_other_names(title):
    assert not reads_as_event(title)
