import asyncio
import json
import os
import re
import sys

from mcp import Client, StdioServerParameters
from support.pages import run

from eventkb.app.mcp_server import mcp_server
from eventkb.qa.schema import GRAPH


def call(server, *calls):
    """The server's tools, and its reply to each call."""

    async def session():
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            return tools, [await client.call_tool(name, arguments) for name, arguments in calls]

    return asyncio.run(session())


def test_the_command_serves_the_official_client(war, server_environment):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "eventkb.app", "mcp"], env=dict(os.environ)
    )
    tools, replies = call(
        command,
        ("context", {"question": "When was the seige of Arn?"}),
        ("schema", {}),
        ("search", {"text": "toll war", "limit": 1}),
        ("parents", {"title": "raid on kell"}),
        ("tree", {"title": "AW1", "limit": 4}),
        ("why", {"child": "Ambush at Dun", "parent": "Arn War"}),
        ("when", {"title": "Storming of the Mill"}),
        ("timeline", {"title": "Arn War", "start": 1814, "end": "1814-12"}),
        ("query", {"cypher": "parents", "parameters": {"title": "siege of arn"}}),
    )
    assert len(tools) == len(replies)
    assert all(tool.annotations.read_only_hint and tool.description for tool in tools)
    context, schema, *others = (reply.content[0].text for reply in replies)
    search, parents, tree, why, when, timeline, query = map(json.loads, others)
    assert "Siege of Arn (3–25 June 1812)" in context
    assert "subevents_between(title, from, to" in schema
    assert search["rows"][0]["title"] == "Arn War"
    assert parents["rows"][0]["source"] == "predicted"
    assert ([row["depth"] for row in tree["rows"]], tree["truncated"]) == ([0, 1, 1, 1], True)
    assert (why["answer"], why["steps"][0]["parent"]) == ("likely", "Raid on Kell")
    assert when["inferred_from"] == "Siege of Arn"
    assert [row["title"] for row in timeline["rows"]] == ["Battle of Vale (1814)"]
    assert (query["rows"][0]["title"], query["truncated"]) == ("Coast campaign", False)


def test_errors_reach_the_model_and_nothing_is_written(war, tmp_path):
    own = tmp_path / "own.csv"
    own.write_text("a,b\n")
    _, replies = call(
        mcp_server(war),
        ("parents", {"title": "Siege of Arm"}),
        ("query", {"cypher": "MATCH (n) DETACH DELETE n"}),
        ("query", {"cypher": f"LOAD CSV FROM '{own.as_uri()}' AS line RETURN line"}),
        ("query", {"cypher": "MATCH (n) DETACH DELETE n", "write": True}),
    )
    assert all(reply.is_error for reply in replies)
    assert "Did you mean: Siege of Arn" in replies[0].content[0].text
    assert all("Refused" in reply.content[0].text for reply in replies[1:3])
    assert war.event("Arn War")


def test_long_results_are_cut_and_say_so(kb):
    wide = "UNWIND range(1, 100) AS n RETURN range(1, 2000) AS numbers"
    _, replies = call(mcp_server(kb), ("query", {"cypher": wide}), ("query", {"cypher": wide, "limit": 1}))
    by_size, by_count = (json.loads(reply.content[0].text) for reply in replies)
    assert by_size["truncated"] and 1 < len(by_size["rows"]) < 10
    assert by_count["truncated"] and len(by_count["rows"]) == 1


def test_the_schema_names_the_properties_that_events_have(war):
    [row] = run(war, "MATCH (e:Event {title: 'Siege of Arn'}) RETURN keys(e) AS keys")
    assert set(re.search(r"\(:Event \{(.*?)\}", GRAPH)[1].split(", ")) <= set(row["keys"])
