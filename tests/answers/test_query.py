import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.pages import event_graph, run

from eventkb import InputError, NotFoundError, QueryError
from eventkb.qa import readonly


def titles(rows):
    return [row["title"] for row in rows]


def test_a_named_query_takes_typed_titles_and_defaults(war):
    assert titles(war.query("parents", {"title": "siege_of_arn"})) == ["Coast campaign"]
    assert "Raid on Kell" in titles(war.query("Descendants.cypher", {"title": "great northern quarrel"}))
    assert "Raid on Kell" not in titles(war.query("descendants", {"title": "Arn War", "stated_only": True}))


@pytest.mark.parametrize(
    ("parameters", "expected"),
    [
        ({"from": 1812, "to": 1812}, ["Coast campaign", "Raid on Kell", "Siege of Arn"]),
        ({"from": "june 1812", "to": 18120630, "within": True}, ["Siege of Arn"]),
        ({"from": "1814-01"}, ["Battle of Vale (1814)"]),
        ({"from": 1812, "to": 1812, "min_confidence": 0.9}, ["Coast campaign", "Siege of Arn"]),
    ],
)
def test_sub_events_between_dates(war, parameters, expected):
    assert titles(war.query("subevents-between", {"title": "arn war", **parameters})) == expected


@pytest.mark.parametrize(
    ("name", "parameters", "message"),
    [
        ("parent", {}, "The names are: .*parents"),
        ("parents", {}, "needs the parameter title"),
        ("parents", {"title": "Arn War", "titel": 1}, "no parameter “titel”"),
        ("parents", {"title": "Arn Wra"}, "Did you mean: Arn War"),
        ("parents", {"title": "Arn War", "min_confidence": "0,9"}, "must be a number"),
        ("subevents_between", {"title": "Arn War", "from": "4/6/1812"}, "read two ways"),
        ("MATCH (n RETURN n", {}, r"line 1, column 10"),
        ("RETURN $missing", {}, "missing"),
        ("RETURN 1 / 0", {}, "by zero"),
        ("RETURN $n", {"n": 2**70}, "cannot take"),
        ("RETURN date('-0030-09-02')", {}, "toString"),
        ("PROFILE RETURN 1", {}, "Browser"),
    ],
)
def test_mistakes_get_a_clear_error(war, name, parameters, message):
    with pytest.raises((QueryError, NotFoundError, InputError), match=message):
        war.query(name, parameters)
    assert war.query("RETURN 1 AS one").rows == [{"one": 1}]


REFUSED = [
    "CREATE (:Event {title: 'x'})",
    "MATCH (e:Event) SET e.title = 'x'",
    "MATCH (e) CALL (e) { DETACH DELETE e } IN TRANSACTIONS",
    "CREATE INDEX stray FOR (e:Event) ON (e.x)",
    "DROP INDEX eventkb_event_title",
    "LOAD CSV FROM 'FILE' AS line RETURN line",
    "load/* */\u00a0csv from 'FILE' AS line RETURN line",
    "RETURN CASE WHEN rand() < 2 THEN COLLECT { LOAD CSV FROM 'FILE' AS line RETURN line } END",
    "WITH 1 AS `'` LOAD CSV FROM 'FILE' AS line RETURN line // '",
    "// a comment\rLOAD CSV FROM 'FILE' AS line RETURN line",
    "SHOW USERS",
    "SHOW SETTINGS",
    "SHOW TRANSACTIONS",
    "SHOW DATABASES",
    "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
    "CREATE USER stray SET PASSWORD 'not-a-secret'",
    "USE system SHOW USERS",
    "CALL db.clearQueryCaches()",
    "CALL `dbms` . /* */ listConfig",
    "RETURN COLLECT { CALL dbms.listConfig() YIELD name RETURN name }",
    "RETURN apoc.cypher.runFirstColumnSingle('RETURN 1', {})",
    "RETURN `apoc.version`()",
    "RETURN `a b`.date.truncate(1)",
]


def test_only_reads_get_through(war, tmp_path):
    secret = tmp_path / "own.csv"
    secret.write_text("a,b\n")
    before = event_graph(war)
    for query in REFUSED:
        with pytest.raises(QueryError, match=r"^Refused"):
            war.query(query.replace("FILE", secret.as_uri()))
    with pytest.raises(QueryError, match="character itself"):
        war.query(f"\\u004cOAD CSV FROM '{secret.as_uri()}' AS line RETURN line")
    with pytest.raises(QueryError, match="one statement"):
        war.query("RETURN 1; CREATE ()")
    assert event_graph(war) == before


@pytest.mark.parametrize(
    "query",
    [
        "RETURN 'CREATE'",
        "RETURN 'LOAD CSV', \"it's CALL dbms.x()\", 'caf\\u00e9' // DELETE LOAD CSV",
        "WITH {call: 1, use: 2} AS load RETURN load.call, [1, 2, 3][0..size([1])];",
        "RETURN duration.between(date('2020-01-01'), date.truncate('year', date()))",
        "CALL db.labels()",
        "CALL db.index.fulltext.queryNodes('eventkb_event_text', 'siege') YIELD node RETURN node",
        "MATCH (e:Event) CALL (e) { RETURN e.title AS title } RETURN title",
        "SHOW INDEXES",
    ],
)
def test_reads_that_look_like_more_are_allowed(war, query):
    assert war.query(query).rows


@settings(max_examples=200)
@given(st.text(st.sampled_from("'\"`/*\\\n .(LOAD CSVé"), max_size=30))
def test_text_in_a_string_is_never_read_as_code(text):
    literal = json.dumps(text + " LOAD CSV ", ensure_ascii=False)
    readonly.check_text(f"RETURN {literal}")
    with pytest.raises(QueryError, match="LOAD CSV"):
        readonly.check_text(f"WITH {literal} AS x LOAD CSV FROM x AS line RETURN line")


def test_a_slow_query_is_stopped(kb):
    with pytest.raises(QueryError, match=r"time limit of 0\.2 s"):
        kb.query("UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS b RETURN sum(b)", timeout=0.2)


def test_a_cut_off_result_says_so(kb, cli):
    endless = "UNWIND range(1, 1000000) AS a UNWIND range(1, 1000000) AS n RETURN n"
    assert kb.query(endless, limit=2).truncated
    assert not kb.query("UNWIND [1, 2] AS n RETURN n", limit=2).truncated
    result = cli("query", endless, "--limit", 2, "--format", "json")
    assert json.loads(result.stdout) == [{"n": 1}, {"n": 2}]
    assert "Cut off after 2 rows" in result.stderr


def test_graph_and_temporal_values_print_in_every_format(war, cli):
    query = """MATCH path = (e:Event {title: 'Coast campaign'})<-[edge]-({title: 'Battle of Vale (1811)'})
        RETURN e, edge, path, date('1812-06-03') AS day, duration('P2D') AS long, 0.0 / 0.0 AS nan,
               point({x: 1, y: 2}) AS point"""
    table = cli("query", query).stdout
    assert "(:Event Coast campaign)<-[:SUB_EVENT_OF]-(:Event Battle of Vale (1811))" in table
    assert '[:SUB_EVENT_OF {"source": "infobox"}]' in table
    [row] = json.loads(cli("query", query, "--format", "json").stdout)
    assert (row["e"]["_labels"], row["e"]["title"]) == (["Event"], "Coast campaign")
    assert row["path"][:2] == [row["e"], row["edge"]]
    assert (row["day"], row["long"], row["nan"], row["point"]["y"]) == ("1812-06-03", "P2D", "NaN", 2)
    assert json.loads(cli("query", query, "--format", "jsonl").stdout) == row
    [cells] = csv.DictReader(io.StringIO(cli("query", query, "--format", "csv").stdout))
    assert json.loads(cells["e"]) == row["e"]


def test_the_command_lists_names_reads_parameters_and_writes_only_when_told(war, cli):
    listed = {row["name"]: row for row in json.loads(cli("query", "--format", "json").stdout)}
    assert listed["parents"]["required"] == ["title"]
    typed = ["--param", "a=3", "--param", "b=x=y", "--param", 'c="3"', "--param", "d=True"]
    result = cli("query", "-", *typed, "--format", "json", stdin="RETURN [$a, $b, $c, $d] AS all")
    assert json.loads(result.stdout) == [{"all": [3, "x=y", "3", True]}]
    assert cli("query", "CREATE (:Note)").exit_code == 1
    assert "odes created: 1" in cli("query", "CREATE (:Note)", "--write").stderr
    assert run(war, "MATCH (n:Note) RETURN count(n) AS n") == [{"n": 1}]
