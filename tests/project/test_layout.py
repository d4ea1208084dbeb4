"""The import rules, the packaging and the docs keep up with the code."""

import ast
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import typer

from eventkb import cypher
from eventkb.app.cli.main import app

ROOT = Path(__file__).parents[2]
SETUP = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]
MAY_IMPORT = {
    "cypher": set(),
    "kb": {"cypher"},
    "ingest": {"kb"},
    "inference": {"kb"},
    "app": {"cypher", "kb", "ingest", "inference"},
}
PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
DOCS = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def imported_folders(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for top, second, *_ in (f"{prefix}{alias.name}.".split(".") for alias in node.names):
                if top == "eventkb":
                    yield second if second in MAY_IMPORT else "kb"


def commands(command, path=()):
    if path and (not hasattr(command, "commands") or command.params):
        yield " ".join(path), command
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(child, (*path, name))


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_flow_one_way(folder):
    for file in (ROOT / folder).rglob("*.py"):
        assert set(imported_folders(file)) <= MAY_IMPORT[folder] | {folder}, file


def test_the_wheel_lists_every_package():
    found = {
        ".".join([name, *init.parent.relative_to(ROOT / folder).parts])
        for name, folder in SETUP["package-dir"].items()
        for init in (ROOT / folder).rglob("__init__.py")
    }
    assert found == set(SETUP["packages"])


def test_help_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "eventkb.app", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"neo4j", "numpy", "spacy", "sklearn", "httpx"}


@pytest.mark.parametrize(("name", "command"), dict(commands(typer.main.get_command(app))).items())
def test_each_command_has_an_example_and_is_documented_with_its_options(name, command):
    assert "eventkb " in command.help
    assert f"eventkb {name}" in DOCS
    options = {option for parameter in command.params for option in parameter.opts if option.startswith("--")}
    assert not {option for option in options if option not in DOCS}


@pytest.mark.parametrize("name", cypher.names())
def test_each_named_query_is_documented(name):
    assert f"`{name}`" in DOCS


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
