"""Every query file is valid on a bare Community server, documented, and uses an index where one serves."""

import re

import pytest

from eventkb import cypher

FILES = sorted(
    path.relative_to(cypher.FOLDER).with_suffix("").as_posix()
    for path in cypher.FOLDER.rglob("*.cypher")
    if path.parent.name not in ("schema", "browser")
)


def explain(kb, query):
    with kb.db.session("WRITE") as session:
        return session.run(f"EXPLAIN {query}").consume()


def operators(plan):
    yield plan["operatorType"].partition("@")[0]
    for child in plan.get("children", ()):
        yield from operators(child)


def as_in_browser(name):
    """The query with the example of each parameter in its place."""
    examples = cypher.parameters(name)
    return re.sub(r"\$(\w+)", lambda parameter: examples[parameter[1]], cypher.load(name))


@pytest.mark.parametrize("name", FILES)
def test_it_has_a_comment_and_a_plan(session_kb, name):
    assert cypher.load(name).startswith("// ")
    assert explain(session_kb, cypher.load(name)).plan


@pytest.mark.parametrize("name", cypher.names())
def test_a_named_query_only_reads_and_runs_on_its_examples(session_kb, name):
    assert explain(session_kb, as_in_browser(name)).query_type == "r"
    with session_kb.db.session("READ") as session:
        assert session.run(as_in_browser(name)).keys()


@pytest.mark.parametrize(
    "name", [n for n in cypher.names() if cypher.parameters(n).keys() - cypher.defaults(n)]
)
def test_a_named_query_that_is_given_a_name_scans_nothing(session_kb, name):
    used = set(operators(explain(session_kb, cypher.load(name)).plan))
    assert not {operator for operator in used if operator.endswith("Scan")}
