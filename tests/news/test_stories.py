import json
from dataclasses import replace

import numpy as np
import pytest
from support.news import add_with_central, annotated, news_graph

from eventkb.app.stories import infer_links, infer_stories
from eventkb.inference.linking.grouping import average_linkage
from eventkb.inference.linking.story_training import b_cubed
from eventkb.pages import Article, Redirect


def report(id, date, title, text, word):
    return annotated(id, title, text, [(word, 0)], date=date)


FERRY = [
    report(
        "ferry-b",
        "2024-03-04",
        "Ferry sinks off Velmar",
        "The ferry Marisol sank off Velmar on Monday with 212 people aboard, the Ostrian coast guard said.",
        "sinks",
    ),
    report(
        "ferry-c",
        "2024-03-05",
        "Search goes on after Marisol sinking",
        "The Ostrian coast guard searched the sea off Velmar, where the ferry Marisol sank on Monday.",
        "sinking",
    ),
    report(
        "ferry-a",
        "2024-03-07",
        "Captain held over Velmar ferry sinking",
        "Police held the captain of the ferry Marisol, which sank on Monday with 212 people aboard.",
        "sinking",
    ),
]
OTHER_FERRY = report(
    "other",
    "2024-03-05",
    "Ferry sinks near Korda",
    "A river ferry, the Antonia, sank near Korda in Lemuria on Sunday, and 40 passengers swam ashore.",
    "sinks",
)
VOTE = report(
    "vote", "2024-03-05", "Velmar votes for a mayor", "Polls opened across the city of Velmar.", "votes"
)


def stories(kb):
    infer_links(kb)
    infer_stories(kb)
    return [[document.id for document in story.documents] for story in kb.stories()]


def test_reports_of_one_occurrence_form_a_story_in_date_order(kb, cli):
    add_with_central(kb, *FERRY, OTHER_FERRY, VOTE)
    assert stories(kb) == [["ferry-b", "ferry-c", "ferry-a"]]
    rows = json.loads(cli("stories", "--format", "json").stdout)
    assert [row["date"] for row in rows] == ["2024-03-04", "2024-03-05", "2024-03-07"]
    assert rows[0]["name"] in [document.title for document in FERRY]
    assert json.loads(cli("stories", "--min-size", "4", "--format", "json").stdout) == []


def test_the_same_words_years_later_are_another_story(kb):
    add_with_central(kb, FERRY[1], replace(FERRY[2], date="2004-03-07"))
    assert stories(kb) == []


def test_one_by_one_gives_what_all_at_once_does(kb):
    documents = [FERRY[2], VOTE, FERRY[1], OTHER_FERRY, FERRY[0]]
    add_with_central(kb, *documents)
    stories(kb)
    together = news_graph(kb)
    kb.reset()
    for document in documents:
        add_with_central(kb, document)
        stories(kb)
    assert news_graph(kb) == together


def test_a_story_follows_replacement_and_removal(kb, cli):
    add_with_central(kb, *FERRY)
    stories(kb)
    assert cli("remove", "ferry-a").exit_code == 0
    assert [(story.id, len(story.documents)) for story in kb.stories()] == [("ferry-b", 2)]
    add_with_central(kb, replace(VOTE, id="ferry-b"))
    assert stories(kb) == []
    assert not any("Story" in labels for labels, _ in news_graph(kb)["nodes"])


def test_documents_about_one_event_of_the_graph_are_a_story_under_its_title(kb):
    add_with_central(
        kb,
        report("a", None, "The Great Northern Conflict in pictures", "Photographs show snow.", "Conflict"),
        report("b", None, "Who paid for the Arn War", "Bankers lent gold.", "War"),
    )
    assert stories(kb) == []
    kb.add_pages([Article(title="Arn War"), Redirect("Great Northern Conflict", "Arn War")])
    assert stories(kb) == [["a", "b"]]
    assert kb.stories()[0].name == "Arn War"


@pytest.mark.parametrize(
    ("within", "between", "sizes"), [(0.95, 0.5, [4, 4]), (0.6, 0.5, [8]), (0.2, 0.1, [1] * 8)]
)
def test_two_tight_clusters_stay_apart_though_they_are_alike(within, between, sizes):
    scores = np.where(np.kron(np.eye(2), np.ones((4, 4))), within, between)
    assert [len(cluster) for cluster in average_linkage(scores)] == sizes


def test_b_cubed():
    assert b_cubed("aab", "xxx") == {"precision": 55.6, "recall": 100.0, "f1": 71.4}
