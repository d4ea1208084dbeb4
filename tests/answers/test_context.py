import json
import subprocess
import sys

import pytest
from support.pages import article

from eventkb import InputError
from eventkb.qa.context import estimate_tokens
from eventkb.qa.periods import mentioned_period


def titles(items):
    return [item.title for item in items]


def test_questions_name_events_by_nickname_and_with_typos(war):
    war.add_pages([article("World War II"), article("World War I"), article("Second Battle of Dun")])
    named = {
        "When was the seige of Arn?": {"Siege of Arn"},
        "was kell part of the great northern quarrel": {"Raid on Kell", "Arn War"},
        "Who won at Vale in 1814?": {"Battle of Vale (1814)"},
        "How did the Toll War end?": {"Arn War"},
        "Did I miss WW2?": {"World War II"},
        "when was world war one": {"World War I"},
        "the 2nd battle of dun": {"Second Battle of Dun"},
        "What is the best battle?": set(),
    }
    assert {question: set(titles(war.context(question).events)) for question in named} == named
    assert war.context("Who baked the quiche?").text() == "The knowledge base holds nothing on this question."


def test_part_of_is_yes_likely_or_not_known(war):
    text = war.context("Was the Siege of Arn part of the Arn War?").text()
    assert "Is Siege of Arn part of Arn War? Yes: Siege of Arn → Coast campaign → Arn War." in text
    guessed = "Is the Raid on Kell part of the Arn War?"
    assert "Is Raid on Kell part of Arn War? Likely (predicted)." in war.context(guessed).text()
    assert "Likely part of (predicted): Arn War." in war.context(guessed).text()
    for options in ({"stated_only": True}, {"min_confidence": 0.9}):
        assert [relation.answer for relation in war.context(guessed, **options).relations] == ["not known"]
        assert "redicted" not in war.context(guessed, **options).text()
    assert "dates do not overlap" in war.context("Was the Battle of Old Ford part of the Arn War?").text()


def test_inferred_dates_and_stubs_are_marked(war):
    assert "inferred from Siege of Arn" in war.context("When was the storming of the mill?").text()
    assert "inferred from a predicted parent" in war.context("When was the ambush at Dun?").text()
    assert "Part of: Elder Wars [stub]." in war.context("Battle of Old Ford").text()


def test_a_period_limits_sub_events_and_news(war):
    found = war.context("What happened in the Arn War in 1812?")
    assert [(item.title, item.predicted) for item in found.sub_events] == [
        ("Coast campaign", False),
        ("Raid on Kell", True),
        ("Siege of Arn", False),
    ]
    assert [(item.id, item.event) for item in found.news] == [("siege", "Siege of Arn")]
    later = war.context("What happened in the Arn War after 1813?")
    assert (titles(later.sub_events), later.news) == (["Battle of Vale (1814)"], [])
    assert titles(war.context("What happened in the Arn War?", start=1814).sub_events) == titles(
        later.sub_events
    )
    assert titles(war.context("what happened on 2 february 1812?").in_period) == ["Raid on Kell"]


def test_sentences_are_cited_and_unlinked_news_is_found_by_its_words(war):
    [first, *_] = war.context("Who surrendered his sword in the Arn War?").sentences
    assert first.text.startswith("General Orlo")
    assert (first.section, first.url) == ("Lead", "https://en.wikipedia.org/wiki/Arn_War")
    assert [(item.id, item.event) for item in war.context("Why did grain prices soar?").news] == [
        ("prices", None)
    ]
    assert war.context("Siege of Arn", stated_only=True).news == []


@pytest.mark.parametrize("form", ["text", "json"])
def test_the_budget_holds_and_a_cut_is_reported(war, cli, form):
    war.add_pages(article(f"Raid {n} on Ley", "Arn War", dates="1813") for n in range(150))
    for budget in (100, 300, 2000):
        printed = cli("context", "What happened in the Arn War?", "--budget", budget, "--format", form).stdout
        assert budget / 3 < estimate_tokens(printed.strip()) <= budget
        assert json.loads(printed)["truncated"] if form == "json" else "Not everything" in printed
    with pytest.raises(InputError, match="at least 100"):
        war.context("Arn War", budget=5)


@pytest.mark.parametrize(
    ("question", "period"),
    [
        ("what happened in may 1942?", "May 1942"),
        ("What may have happened?", None),
        ("between 1808 and 1809", "1808–1809"),
        ("from august 6 to august 9, 1945", "6–9 August 1945"),
        ("in the 1950s", "1950–1959"),
        ("in the 15th century", "1401–1500"),
        ("before March 1993", "until February 1993"),
        ("after 1941 but before 1944", "1942–1943"),
        ("since 6 June 1944", "from 6 June 1944"),
        ("in the summer of 1944", "June – September 1944"),
        ("from 1943 onwards", "from 1943"),
        ("in 31 bc", "31 BC"),
        ("battles of the War of 1812", None),
        ("battles of the War of 1812 in 1812", "1812"),
    ],
)
def test_periods_in_questions(question, period):
    found = mentioned_period(question, "War of 1812")
    assert (found and str(found)) == period


def test_reading_loads_no_language_model(war, server_environment):
    script = """
import sys
from eventkb import KnowledgeBase
with KnowledgeBase() as kb:
    assert kb.context("Was the seige of Arn part of the Arn War in 1812?").relations
    assert kb.search("arn") and kb.timeline("Arn War") and kb.tree("Arn War") and kb.query("stats")
print(*sys.modules)
"""
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    heavy = {"spacy", "sklearn", "onnxruntime", "tokenizers", "torch", "scipy", "eventkb.inference", "mcp"}
    assert not heavy & set(loaded.split())
