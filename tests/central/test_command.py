import csv
import io
import json

import pytest
from support.news import annotated, news_graph, write_jsonl

from eventkb.app.central import central_of
from eventkb.documents import Document
from eventkb.inference.central.methods import Method

FIRE = {
    "id": "fire",
    "title": "Fire destroys warehouse in Arnport",
    "text": "A fire destroyed a grain warehouse in Arnport on Monday, officials said. The blaze started "
    "shortly after midnight. Two guards were treated for burns. The cause of the fire is not yet known.",
}
QUAKE = {
    "id": "quake",
    "text": "A strong earthquake struck the Vale coast on Sunday, killing four people. The quake was felt "
    "in the capital. Rescuers searched the rubble. Scientists said the earthquake was shallow.",
}
NOTHING = {"id": "nothing", "title": "Blue", "text": "Red, green and blue."}
KEYS = ["id", "event", "field", "start", "end", "mentions"]


@pytest.fixture
def news(tmp_path):
    return write_jsonl(tmp_path / "news.jsonl", FIRE, QUAKE, NOTHING)


def rows(result):
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def words(article, places):
    return [article[place["field"]][place["start"] : place["end"]] for place in places]


def test_one_object_for_every_document_and_no_database(run_cli, news, monkeypatch):
    monkeypatch.setattr("eventkb.database.Database.connect", lambda self: pytest.fail("connected"))
    fire, quake, nothing = rows(run_cli("central", news, "--format", "jsonl"))
    assert list(fire) == list(quake) == list(nothing) == KEYS
    assert words(FIRE, [fire]) == [fire["event"]] == ["Fire"]
    assert words(FIRE, fire["mentions"]) == ["Fire", "fire", "blaze", "fire"]
    assert words(QUAKE, [quake]) == ["earthquake"]
    assert {"earthquake", "quake"} <= set(words(QUAKE, quake["mentions"]))
    assert nothing == {**dict.fromkeys(KEYS), "id": "nothing", "mentions": []}


def test_csv_in_and_out(run_cli):
    table = io.StringIO()
    csv.writer(table).writerows([["key", "head", "story"], FIRE.values()])
    columns = "--id-column", "key", "--title-column", "head", "--text-column", "story"
    result = run_cli("central", "-", *columns, "--format", "csv", stdin=table.getvalue())
    assert [(row["id"], row["event"]) for row in csv.DictReader(io.StringIO(result.stdout))] == [
        ("fire", "Fire")
    ]


@pytest.mark.parametrize("method", [method for method in Method if method is not Method.walk_all])
def test_a_file_and_the_stored_documents_give_the_same_answer(cli, kb, news, method):
    options = "--method", method, "--format", "jsonl"
    from_file = rows(cli("central", news, *options))
    assert from_file[0]["event"]
    cli("ingest", "news", news)
    assert rows(cli("central", "fire", "quake", "nothing", *options)) == from_file
    assert cli("infer", "central", "--method", method).exit_code == 0
    assert rows(cli("central", "--format", "jsonl"))[0] == from_file[0]
    assert kb.central_events(["fire"])["fire"].method == method


def test_the_knowledge_base_is_unchanged(cli, kb, news):
    kb.add_documents([annotated("fire", "Ferry sinks", "It sank.", [("sinks", 0), ("sank", 1)])])
    before = news_graph(kb)
    assert "Central event: Fire" in cli("central", news).stdout
    assert "Central event: sinks (method svr" in cli("central", "fire", "--method", "svr").stdout
    assert news_graph(kb) == before


def test_the_table_shows_mentions_in_context_and_ranks(cli, kb):
    text = "Dockers began a strike.\nThey marched.\nThe walkout \x1b[31mended."
    chains = [("began", 1)], [("strike", 1), ("walkout", 3)], [("marched", 2)]
    kb.add_documents([annotated("port", "", text, *chains, sub_chains=((2, 1),))])
    shown = cli("central", "port", "--method", "realis").stdout
    assert "sentence 1   Dockers began a [strike]. They marched." in shown
    assert "\x1b" not in shown
    assert "strike yes 2 (1) 2 (1) 1 (1) 3 (1) Actual" in " ".join(shown.split())


def test_given_chains_are_kept(session_kb):
    given = annotated("a", FIRE["title"], FIRE["text"], [("Fire", 0), ("blaze", 1)], [("treated", 1)])
    (finding,) = central_of(session_kb, [given])
    assert finding.document == given
    assert finding.choices[0].chain == 0


def test_the_chain_goes_on_through_a_long_text(session_kb):
    long = Document(id="long", title=FIRE["title"], text="\n".join([FIRE["text"]] * 80))
    (finding,) = central_of(session_kb, [long])
    assert finding.row()["mentions"][-1]["start"] > 0.9 * len(long.text)


@pytest.mark.parametrize(("title", "text"), [("Ferry sinks", ""), ("", "Exploded"), ("", "\n\n"), ("", "")])
def test_the_shortest_documents(session_kb, title, text):
    (finding,) = central_of(session_kb, [Document(id="a", title=title, text=text)])
    assert finding.row()["event"] in (None, *f"{title} {text}".split())


def test_the_second_walk_says_that_it_needs_relations(cli, news):
    result = cli("central", news, "--method", "walk-all")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "needs annotated temporal or causal relations" in result.stderr


def test_a_bad_file_costs_only_itself(run_cli, news, tmp_path):
    (empty := tmp_path / "empty.txt").touch()
    result = run_cli("central", empty, news, "--format", "jsonl")
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 3)
    assert "empty.txt: the file is empty" in result.stderr


def test_an_unknown_name_suggests_ids(cli, news):
    cli("ingest", "news", news)
    result = cli("central", "quack")
    assert result.exit_code == 1
    assert "neither a file nor the id of a document. Did you mean: quake?" in result.stderr


def test_an_empty_knowledge_base_says_what_to_do(cli):
    assert "eventkb ingest news" in cli("central").stderr


def test_html(run_cli, news, tmp_path):
    assert run_cli("central", news, "--html", tmp_path / "page.html").exit_code == 0
    assert "blaze" in (tmp_path / "page.html").read_text()
