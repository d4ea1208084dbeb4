import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pages import article, run

from eventkb import InputError


def titles(hits):
    return [hit.title for hit in hits]


def test_the_best_hit_comes_first(war):
    best = {
        "siege of arn": "Siege of Arn",
        "SEIGE OF ARN": "Siege of Arn",
        "rade on kelll": "Raid on Kell",
        "toll war": "Arn War",
        "aw1": "Arn War",
        "https://en.wikipedia.org/wiki/Coast_campaign": "Coast campaign",
        "battle of vale 1814": "Battle of Vale (1814)",
        "horsemen": "Raid on Kell",
        "9/11": "Iran–Iraq talks",
        "Iran-Iraq": "Iran–Iraq talks",
        "Vale (1811": "Battle of Vale (1811)",
        "war AND": "Arn War",
    }
    assert {text: war.search(text)[0].title for text in best} == best


def test_a_digit_stands_for_its_word_only_in_a_name(war):
    war.add_pages([article("Nine Years' War")])
    assert war.search("9 years war")[0].title == "Nine Years' War"
    assert war.search("9/11")[0].title == "Iran–Iraq talks"


@pytest.mark.parametrize(
    "text", ["", "  ", "*", "*:*", "AND", "the", "title:[a TO z]", "\\", '"', "zzzzzz", "\udcff"]
)
def test_syntax_is_never_obeyed(war, text):
    assert war.search(text) == []


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from([*"+-&|!(){}[]^\"~*?:\\/.'_ é戦²\x00", " OR ", " NOT ", "arn", "war", "1812"]))
)
def test_no_text_breaks_a_search(war, parts):
    assert len(war.search("".join(parts), limit=3)) <= 3
    assert war.context("".join(parts)).text()


def test_news_dates_and_limits(war, cli):
    assert [(hit.id, hit.kind) for hit in war.search("price of grain")] == [("prices", "news")]
    assert titles(war.search("capital")) == ["Siege of Arn", "Capital besieged"]
    assert titles(war.search("capital", only="news")) == ["Capital besieged"]
    assert war.search("capital", start=1813) == []
    result = cli("search", "battle", "of", "vale", "--from", "1814", "--limit", 1, "--format", "json")
    assert [row["title"] for row in json.loads(result.stdout)] == ["Battle of Vale (1814)"]
    with pytest.raises(InputError, match="at most 2,000 characters"):
        war.search("war " * 1000)


def test_other_peoples_nodes_are_not_found(war):
    run(war, "CREATE (:Event {title: 'Zorn party', key: 'zorn party'}), (:Document {title: 'Zorn party'})")
    assert war.search("Zorn party") == []
