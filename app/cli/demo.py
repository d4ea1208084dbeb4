"""The demo, and the option that points any command at it."""

import os
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from eventkb.app.cli.groups import app

_NEXT_STEPS = (
    '--demo why "Battle of Midway" "World War II"',
    '--demo timeline "World War II" --from 1940 --to 1940',
    "--demo central greensboro",
    '--demo context "What was the Dunkirk evacuation part of?"',
    '--demo tree "World War II" --html tree.html',
    '--demo browse "World War II"',
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"eventkb {version('eventkb')}")
        raise typer.Exit


@app.callback()
def choose_knowledge_base(
    context: typer.Context,
    demo: Annotated[bool, typer.Option("--demo", help="Work on the demo's knowledge base.")] = False,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    if demo or context.invoked_subcommand == "demo":
        context.with_resource(_demo_environment())


@app.command()
def demo() -> None:
    """Run the whole pipeline on a small sample, in a knowledge base of its own.

    Example: eventkb demo
    """
    from eventkb import KnowledgeBase
    from eventkb.app.demo import run_demo

    with KnowledgeBase() as kb:
        for line in run_demo(kb):
            print(line, flush=True)
    program = _as_typed()
    print("\nTry next:", *(f"  {program} {step}" for step in _NEXT_STEPS), sep="\n")
    print(f"\nYour own articles go in with `{program} ingest`. Stop the server with: {program} db stop")


@contextmanager
def _demo_environment() -> Iterator[None]:
    from eventkb.folders import demo_folder

    before = os.environ.copy()
    os.environ.update(EVENTKB_HOME=str(demo_folder()), NEO4J_URI="")
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def _as_typed() -> str:
    """How to call this program again: its environment need not be activated."""
    if sys.argv[0].endswith("__main__.py"):
        return shlex.join([sys.executable, "-m", "eventkb.app"])
    on_path = shutil.which("eventkb")
    return "eventkb" if on_path and on_path.startswith(sys.argv[0]) else shlex.quote(sys.argv[0])
