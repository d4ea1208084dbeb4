"""The examples in the docs run as they stand, on the demo's data."""

import os
import pkgutil
import re
import shlex
import sysconfig
from pathlib import Path

import pytest
from neo4j_graphrag.llm import LLMResponse

from eventkb import KnowledgeBase
from eventkb.app.demo import run_demo

DOCS = Path(__file__).parents[2] / "docs"


class FixedModel:
    """Stands in for a language model that writes Cypher."""

    def invoke(self, prompt):
        assert "PREDICTED_SUB_EVENT_OF" in prompt
        return LLMResponse(content="MATCH (:Event {title: 'Battle of Midway'})-->(p:Event) RETURN p.title")


def blocks(page, language):
    found = re.findall(
        rf"^```{language}\n(.*?)^```", (DOCS / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )
    assert found
    return found


@pytest.fixture(scope="module")
def sample(session_kb):
    with session_kb.db.session("WRITE") as session:
        session.run("MATCH (node:!_Format) DETACH DELETE node").consume()
    assert list(run_demo(session_kb))
    return session_kb


@pytest.fixture(autouse=True)
def _as_a_user(sample, server_environment, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)


def test_every_recipe_gives_rows(sample):
    assert [recipe for recipe in blocks("cookbook.md", "cypher") if not sample.query(recipe)] == []


@pytest.mark.parametrize("page", ["qa.md", "export.md"])
def test_commands(page, run_cli):
    for line in "".join(blocks(page, "sh")).splitlines():
        result = run_cli(*shlex.split(line.removeprefix("eventkb ").removesuffix(" | head")))
        assert result.exit_code == 0, (line, result.stderr)
        assert result.stdout or "Exported: " in result.stderr, line


@pytest.mark.parametrize("page", ["qa.md", "export.md", "python.md"])
def test_python(page):
    names = {"llm": FixedModel()}
    for block in blocks(page, "python"):
        exec(compile(block, page, "exec"), names)


def test_the_reference_names_what_exists_and_all_of_it_is_described():
    page = (DOCS / "python.md").read_text("utf-8")
    methods = [getattr(KnowledgeBase, name) for name in re.findall(r"`kb\.(\w+)\(", page)]
    functions = [pkgutil.resolve_name(name) for name in re.findall(r"`(eventkb\.\w+\.[\w.]+)`", page)]
    assert methods and functions
    assert [function for function in (*methods, *functions) if not function.__doc__] == []
