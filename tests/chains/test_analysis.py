"""The shipped models on short texts written for these tests."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.chains import hieve_xml, words_of

from eventkb.documents import Document
from eventkb.inference.chains import analyse
from eventkb.inference.chains.casing import as_prose
from eventkb.ingest.news.corpora import read_annotated


def analysed(text, title=""):
    return next(analyse([Document(id="a", title=title, text=text)])).document


def chain_with(document, word):
    return next(words for words in words_of(document) if word in words)


def test_verbs_and_nouns_are_mentions_also_in_a_title_case_headline():
    document = analysed("The explosion damaged two boats in Arnhaven.", "Explosion Damages Boats In Arnhaven")
    assert words_of(document) == [["Explosion", "explosion"], ["Damages", "damaged"]]
    assert [mention.sentence for mention in document.chains[0].mentions] == [0, 1]


def test_an_address_is_no_mention():
    address = "https://www.example.org/article/worst-floods-kill-dozens-after-storm"
    assert words_of(analysed(f"{address}\nThe river flooded the town. See {address}"))[0] == ["flooded"]


def test_different_words_for_one_event_are_joined():
    document = analysed(
        "Dock workers held a sit-in at the port office on Wednesday. The demonstration was peaceful. "
        "Managers said the protest had delayed two ships."
    )
    assert chain_with(document, "sit-in") == ["sit-in", "demonstration", "protest"]


@pytest.mark.parametrize(
    "text",
    [
        "An attack on a convoy killed four people on Tuesday. A separate attack on a convoy killed two.",
        "An attack in Lagos killed four people on Tuesday. An attack in Abuja killed two people on Friday.",
        "The attack killed four people on Tuesday. An attack killed two people last year.",
        "The 2004 attack killed four people. The 2009 attack killed two people.",
    ],
)
def test_two_attacks_stay_apart(text):
    assert [words for words in words_of(analysed(text)) if "attack" in words] == [["attack"], ["attack"]]


def test_proper_names_are_mentions_and_tell_events_apart():
    document = analysed(
        "He was at the Battle of Arn and at the Battle of the Green Sea. "
        "The National Hurricane Center stands by the Arn War Memorial."
    )
    named = [words for words in words_of(document) if {"Battle", "Hurricane", "War"} & set(words)]
    assert named == [["Battle"], ["Battle"]]


def test_realis_tells_what_happened_from_what_did_not():
    document = analysed("The council closed the bridge on Monday. It will not reopen the road this year.")
    marks = {chain.name: chain.realis for chain in document.chains}
    assert (marks["closed"], marks["reopen"]) == ("Actual", "Other")


def test_casualties_are_part_of_the_explosion():
    document = analysed("An explosion at a mine on Monday killed three workers. The blast injured nine more.")
    words = words_of(document)
    assert (words.index(["killed"]), words.index(["explosion", "blast"])) in document.sub_chains


def test_given_chains_are_kept_and_completed_on_request():
    given = read_annotated(hieve_xml(), "a.xml")
    kept = next(analyse([given]))
    assert kept.document == given
    assert [kept.parse.words[head] for head in kept.heads] == ["raided", "arrested", "raid"]
    assert kept.chain_of.tolist() == [0, 1, 0]
    completed = next(analyse([given], complete=True)).document
    assert (words_of(completed), completed.sub_chains) == (words_of(given), given.sub_chains)
    assert [chain.realis for chain in completed.chains] == ["Actual", "Actual"]


def test_a_result_does_not_depend_on_the_other_documents():
    document = Document(id="a", text="A storm hit the coast. The storm flooded ten homes.")
    other = Document(id="b", text="Parliament voted on the budget after a long debate. " * 5)
    (alone,), (_, second) = list(analyse([document])), list(analyse([other, document]))
    assert alone.document == second.document
    assert np.array_equal(alone.parse.vectors, second.parse.vectors)


def test_documents_are_read_only_as_they_are_needed():
    documents = (Document(id=str(number), text="Rain fell. " + " " * 5000) for number in range(100))
    assert next(analyse(documents)).document.id == "0"
    assert len(list(documents)) > 90


def test_a_long_document_compares_a_bounded_number_of_pairs_a_mention():
    analysis = next(analyse([Document(id="a", text="Police arrested a man after the robbery. " * 200)]))
    assert len(analysis.mentions) == 400
    assert analysis.coreference.nnz / 2 < 400 * 126
    assert (analysis.coreference != analysis.coreference.T).nnz == 0


def test_wrapped_lines_and_headings_do_not_change_sentences():
    document = analysed("What happened\n\nA bus crashed near\nthe river. Police closed\nthe road.")
    sentences = {mention.text: mention.sentence for chain in document.chains for mention in chain.mentions}
    assert (sentences["crashed"], sentences["closed"]) == (2, 3)


def test_a_headline_takes_its_case_from_the_text():
    title, _ = as_prose("NATO JETS STRIKE ARN", "Jets of NATO hit the town of Arn.")
    assert title == "NATO jets strike Arn"


PIECES = [
    "Fire",
    "killed",
    "sit-in",
    "Battle",
    "of",
    "the",
    "2004",
    "-",
    ".",
    " ",
    " ",
    "\n",
    "\r\n",
    "İß",
    "🔥",
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=30)


@settings(max_examples=60)
@given(TEXTS, TEXTS)
def test_any_text_gives_mentions_at_their_offsets_and_a_forest_of_chains(title, text):
    document = analysed(text, title)
    mentions = sorted((m for chain in document.chains for m in chain.mentions), key=lambda m: m.place())
    assert all(getattr(document, m.field)[m.start : m.end] == m.text != "" for m in mentions)
    assert all(a.end <= b.start for a, b in pairwise(mentions) if a.field == b.field)
    assert len(dict(document.sub_chains)) == len(document.sub_chains)
