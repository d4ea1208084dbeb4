import csv
import io
import json

import networkx
import pytest
import rdflib
from rdflib import RDF, RDFS, Literal, Namespace
from support.pages import article, run

from eventkb import InputError
from eventkb.export import export, files
from eventkb.export.tables import TABLES

SEM = Namespace("http://semanticweb.cs.vu.nl/2009/11/sem/")
KB = Namespace("urn:eventkb:schema:")
EVENT = Namespace("urn:eventkb:event:")
AWKWARD = 'Fall of "Arn" & Kell\'s 100% \\ Łódź'


def records(kb, **options):
    text = io.StringIO()
    export(kb, text, **options)
    return [json.loads(line) for line in text.getvalue().split("\n")[:-1]]


def pairs(rows, kind):
    return {(row["source"], row["target"]) for row in rows if row["type"] == kind}


def test_json_lines_hold_the_whole_graph_and_only_ours(war):
    run(war, "CREATE (:Event {title: 'Theirs'})-[:SUB_EVENT_OF]->(:Event {title: 'Theirs too'})")
    rows = records(war)
    stats = war.stats()
    count = lambda kind: sum(row["type"] == kind for row in rows)  # noqa: E731
    assert count("Event") == stats["events"] + stats["stubs"]
    assert (count("SUB_EVENT_OF"), count("LINKS_TO")) == (stats["stated_edges"], stats["links"])
    assert pairs(rows, "REFERS_TO") == {("chain:siege#0", "Siege of Arn")}
    nodes = {row["id"] for row in rows if "id" in row}
    assert {row[end] for row in rows if "source" in row for end in ("source", "target")} <= nodes
    columns = {table.type: ("type", *table.columns) for table in TABLES.values()}
    assert all(tuple(row) == columns[row["type"]] for row in rows)


def test_guesses_are_marked_and_can_be_left_out(war):
    guessed = {row["type"] for row in records(war) if row.get("predicted")}
    assert guessed == {"PREDICTED_SUB_EVENT_OF", "REFERS_TO", "CENTRAL_EVENT", "IN_STORY", "Story"}
    assert not guessed & {row["type"] for row in records(war, stated_only=True)}
    confident = records(war, min_confidence=0.75)
    assert pairs(confident, "PREDICTED_SUB_EVENT_OF") == {("Raid on Kell", "Arn War")}
    assert not pairs(confident, "REFERS_TO")


def test_csv_as_one_file_or_a_folder(war, tmp_path):
    export(war, tmp_path / "all.CSV")
    export(war, tmp_path / "tables", format="csv")
    with (tmp_path / "all.CSV").open(encoding="utf-8", newline="") as file:
        assert pairs(list(csv.DictReader(file)), "SUB_EVENT_OF") == pairs(records(war), "SUB_EVENT_OF")
    assert {path.stem for path in (tmp_path / "tables").iterdir()} == set(TABLES)
    with (tmp_path / "tables" / "documents.csv").open(encoding="utf-8", newline="") as file:
        prices = next(row for row in csv.DictReader(file) if row["id"] == "document:prices")
    assert (prices["title"], prices["text"]) == ("'=Grain prices soar", war.document("prices").text)


def test_graphml_in_networkx(war, tmp_path):
    war.add_pages([article(AWKWARD, "Arn War")])
    export(war, tmp_path / "all.graphml")
    graph = networkx.read_graphml(tmp_path / "all.graphml", force_multigraph=True)
    assert graph.nodes["Battle of Old Ford"]["start"] == -30 * 10000 + 902
    assert graph.nodes["Elder Wars"]["stub"] is True
    assert graph.nodes["document:prices"]["text"] == 'Bread <costs> "more"\ufffd in Lomond.\r\nAgain.'
    assert graph.has_edge(AWKWARD, "Arn War")
    [guess] = graph["Raid on Kell"]["Arn War"].values()
    assert (guess["type"], guess["predicted"], guess["confidence"]) == ("PREDICTED_SUB_EVENT_OF", True, 0.8)

    export(war, tmp_path / "stated.graphml", tables=["sub-event-of"])
    stated = networkx.read_graphml(tmp_path / "stated.graphml")
    assert {kind for _, kind in stated.nodes(data="type")} == {"Event"}
    assert stated.number_of_edges() == war.stats()["stated_edges"]


def test_rdf_in_rdflib_asserts_no_guess(war, tmp_path):
    war.add_pages([article(AWKWARD, "Arn War")])
    export(war, tmp_path / "all.ttl")
    graph = rdflib.Graph().parse(tmp_path / "all.ttl")
    siege = EVENT["Siege_of_Arn"]
    assert (siege, RDF.type, SEM.Event) in graph
    assert (EVENT["Coast_campaign"], SEM.hasSubEvent, siege) in graph
    assert graph.value(siege, SEM.hasEndTimeStamp) == Literal("1812-06-25", datatype=rdflib.XSD.date)
    assert graph.value(EVENT["Arn_War"], SEM.hasBeginTimeStamp).datatype == rdflib.XSD.gYear
    assert str(graph.value(EVENT["Battle_of_Old_Ford"], SEM.hasBeginTimeStamp)) == "-0030-09-02"
    assert str(graph.value(graph.value(siege, SEM.hasPlace), RDFS.label)) == "Arn, Arnland"
    assert (graph.value(None, RDFS.label, Literal(AWKWARD, lang="en")), SEM.subEventOf, None) in graph

    assert (EVENT["Raid_on_Kell"], SEM.subEventOf, None) not in graph
    assert (None, KB.refers_to, None) not in graph
    guess = graph.value(None, RDF.subject, EVENT["Raid_on_Kell"])
    assert (guess, RDF.type, KB.Prediction) in graph
    assert float(graph.value(guess, KB.confidence)) == 0.8


def test_labelled_pairs_never_come_from_a_prediction(war, cli):
    result = cli("export", "--format", "pairs")
    rows = {(row["a"], row["b"]): row for row in csv.DictReader(io.StringIO(result.stdout), delimiter="\t")}
    assert {pair: row["label"] for pair, row in rows.items()} == {
        ("Arn War", "Siege of Arn"): "sup",
        ("Siege of Arn", "Coast campaign"): "sub",
    }
    [link] = json.loads(rows["Arn War", "Siege of Arn"]["a_to_b"])
    assert link["sentence"][link["start"] : link["end"]] == "Siege of Arn"
    assert "pairs 2" in result.stderr


def test_a_failed_export_keeps_the_older_file(war, tmp_path, monkeypatch):
    def interrupted(file, tables, rows):
        file.write("half")
        raise KeyboardInterrupt

    (tmp_path / "all.jsonl").write_text("older")
    monkeypatch.setitem(files._WRITERS, "jsonl", interrupted)
    with pytest.raises(KeyboardInterrupt):
        export(war, tmp_path / "all.jsonl")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"all.jsonl": "older"}


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [("all.xlsx", {}, "Give a format"), ("all.csv", {"tables": ["event"]}, "The tables are: events")],
)
def test_mistakes_write_nothing(kb, tmp_path, name, options, message):
    with pytest.raises(InputError, match=message):
        export(kb, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
