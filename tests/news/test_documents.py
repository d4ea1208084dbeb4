from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.chains import write_corpora
from support.news import annotated, cypher, news_graph, write_jsonl

from eventkb.app.news import IngestReport, ingest_news
from eventkb.documents import CentralEvents, ChainRanks, Choice, Document, Relation
from eventkb.errors import NotFoundError
from eventkb.ingest.news import read_documents

SIT_IN = annotated(
    "sit-in",
    "😀 Protesters leave after sit-in",
    "Students ended a protest.\nThey marched and sang.\nThe march was loud.\nThe sit-in began in May.",
    [("leave", 0)],
    [("sit-in", 0), ("protest", 1), ("sit-in", 4)],
    [("marched", 2), ("march", 3)],
    [("sang", 2)],
    sub_chains=((2, 1), (3, 2)),
    date="2024-05-09",
)
FLOOD = {"title": "Flood hits Arn", "text": "The river rose on Monday and flooded the old town of Arn."}
FIRE = {"title": "Mill burns", "text": "A fire destroyed a mill in Vale overnight."}
EDITED_FLOOD = {"title": "Two die in Arn", "text": FLOOD["text"] + " Two people died."}


def choice(document, chain):
    return Choice(chain, document.chains[chain].mentions[0], 0.5)


def test_a_document_comes_back_as_stored(kb):
    relation = Relation(SIT_IN.chains[3].mentions[0], SIT_IN.chains[1].mentions[2], "DURING")
    documents = [
        replace(SIT_IN, relations=(relation,)),
        Document(id="raw", text="'}) //"),
        annotated("no", "", "x"),
    ]
    kb.add_documents(documents)
    assert kb.documents(["sit-in", "missing", "raw", "no"]) == documents
    assert list(kb.document_ids()) == ["no", "raw", "sit-in"]


def test_ranks(kb):
    kb.add_documents([SIT_IN])
    assert kb.chain_ranks(["sit-in"])["sit-in"] == [
        ChainRanks(0, 1, 0, 0, 1, 3, 3, 1, 3),
        ChainRanks(1, 3, 4, 0, 5, 1, 1, 1, 1),
        ChainRanks(2, 2, 1, 2, 3, 2, 2, 3, 2),
        ChainRanks(3, 1, 0, 2, 1, 3, 3, 3, 3),
    ]


@settings(max_examples=25)
@given(
    st.lists(st.sets(st.integers(1, 4), min_size=1), min_size=5, max_size=5),
    st.sets(st.tuples(st.integers(0, 4), st.integers(0, 4))),
)
def test_ranks_agree_with_their_definition_even_in_cycles(kb, sentences, sub_chains):
    chains = [[("abcde"[n], sentence) for sentence in sorted(found)] for n, found in enumerate(sentences)]
    kb.add_documents([annotated("d", "", "a b c d e\n" * 4, *chains, sub_chains=tuple(sub_chains))])
    below = [{n} for n in range(5)]
    for _ in range(5):
        below = [parts | {child for child, parent in sub_chains if parent in parts} for parts in below]
    measures = [
        (len(s), max(s) - min(s), -min(s), len(s) + len(below[n]) - 1) for n, s in enumerate(sentences)
    ]
    assert kb.chain_ranks(["d"])["d"] == [
        (n, *map(abs, own), *(1 + sum(other[i] > own[i] for other in measures) for i in range(4)))
        for n, own in enumerate(measures)
    ]


def test_scratch_work_leaves_a_document_of_the_same_id_alone(kb):
    kb.add_documents([SIT_IN])
    kb.set_central({"sit-in": [choice(SIT_IN, 1)]}, method="walk")
    before = news_graph(kb)
    assert before["central"] == {"sit-in": CentralEvents("walk", [choice(SIT_IN, 1)])}
    with kb.scratch() as scratch:
        scratch.add_documents([annotated("sit-in", "Fire", "It burned.", [("Fire", 0)])])
        assert len(scratch.chain_ranks(["sit-in"])["sit-in"]) == 1
    assert news_graph(kb) == before


def test_remove_leaves_nothing_but_other_peoples_nodes(kb, cli):
    cypher(kb, "CREATE (:Document {id: 'sit-in'})")
    kb.add_documents([SIT_IN])
    missed = cli("remove", "sit-in", "sitin")
    assert missed.exit_code == 1 and "Did you mean: sit-in" in missed.stderr
    assert kb.document("sit-in") == SIT_IN
    assert cli("remove", "sit-in").exit_code == 0
    with pytest.raises(NotFoundError):
        kb.document("sit-in")
    assert cypher(kb, "MATCH (n:Document|Chain|Mention) DETACH DELETE n RETURN count(n)") == [[1]]


def test_the_analysis_of_a_document_that_was_replaced_meanwhile_is_dropped(kb):
    kb.add_documents([replace(SIT_IN, chains=None, sub_chains=())])
    digests = kb.unanalysed("v1")
    kb.add_documents([Document(id="sit-in", text="Other words.")])
    kb.store_analyses([(SIT_IN, choice(SIT_IN, 1))], digests=digests, analysis="v1", method="default")
    assert kb.document("sit-in").chains is None
    assert list(kb.unanalysed("v1")) == ["sit-in"]


@pytest.mark.parametrize(
    ("first", "second", "same_file"),
    [
        (FLOOD | {"id": "a"}, FIRE | {"id": "a"}, True),
        (FLOOD | {"id": "a"}, EDITED_FLOOD | {"id": "a"}, False),
        (FLOOD | {"id": 1}, EDITED_FLOOD | {"id": 1}, True),
        (FLOOD | {"url": "https://example.org/a"}, EDITED_FLOOD | {"url": "https://example.org/a"}, False),
        (FLOOD, FLOOD | {"text": EDITED_FLOOD["text"]}, True),
    ],
)
def test_a_document_that_comes_again_replaces_itself(kb, tmp_path, first, second, same_file):
    ingest_news(kb, [write_jsonl(tmp_path / "a.jsonl", first)])
    path = write_jsonl(tmp_path / ("a.jsonl" if same_file else "b.jsonl"), second)
    assert ingest_news(kb, [path]) == IngestReport(replaced=1)
    assert [document.text for document in kb.documents(kb.document_ids())] == [second["text"]]


@pytest.mark.parametrize(
    ("first", "second", "same_file"),
    [
        (FLOOD | {"id": "a"}, FIRE | {"id": "a"}, False),
        (FLOOD | {"id": 1}, FIRE | {"id": 1}, True),
        (FLOOD | {"url": "https://example.org"}, FIRE | {"url": "https://example.org"}, False),
        (FLOOD, FIRE | {"title": FLOOD["title"]}, True),
        (FLOOD | {"date": "2020-01-01"}, FLOOD | {"date": "2024-01-01"}, True),
    ],
)
def test_different_documents_never_overwrite_each_other(kb, tmp_path, first, second, same_file):
    ingest_news(kb, [write_jsonl(tmp_path / "a.jsonl", first)])
    path = write_jsonl(tmp_path / ("a.jsonl" if same_file else "b.jsonl"), second)
    assert ingest_news(kb, [path]) == IngestReport(added=1)
    assert ingest_news(kb, [write_jsonl(tmp_path / "a.jsonl", first), path]).added == 0
    assert {document.text for document in kb.documents(kb.document_ids())} == {first["text"], second["text"]}


def test_many_documents_of_one_id_are_all_kept_and_known_again(kb, tmp_path):
    path = write_jsonl(tmp_path / "a.jsonl", *({"id": "a", "text": f"Story {n}."} for n in range(250)))
    assert ingest_news(kb, [path]) == IngestReport(added=250)
    assert ingest_news(kb, [path]) == IngestReport(unchanged=250)


def test_corpus_files_are_stored_with_their_annotations(kb, tmp_path):
    folder = write_corpora(tmp_path)
    paths = [folder / name for name in ("eventstoryline", "hieve", "casie")]
    assert ingest_news(kb, paths) == IngestReport(added=3)
    stored = kb.documents(["36_1ecbplus", "article-1", "casie-7"])
    assert stored == list(read_documents(paths))
    assert stored[0].relations and stored[1].sub_chains and stored[2].chains[1].realis == "Other"


def test_replace_trusts_ids(kb, cli, tmp_path):
    for name, record in (("a.jsonl", FLOOD), ("b.jsonl", FIRE)):
        assert (
            cli(
                "ingest", "news", "--replace", str(write_jsonl(tmp_path / name, record | {"id": 1}))
            ).exit_code
            == 0
        )
    assert kb.documents(kb.document_ids()) == [Document(id="1", **FIRE)]


def test_the_batch_goes_on_after_a_bad_file_and_the_exit_status_tells(kb, cli, tmp_path):
    (tmp_path / "empty.txt").touch()
    result = cli("ingest", "news", str(tmp_path / "empty.txt"), "-", stdin="Mill burns\nA fire destroyed it.")
    assert result.exit_code == 1
    assert "empty.txt: the file is empty" in result.stderr and "1 added" in result.stderr
    assert kb.document("mill-burns").text == "A fire destroyed it."
