"""Readers and large jobs on a generated graph, beside the database's floor or a tenth of the size."""

import asyncio
import os
import random
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from mcp import Client, StdioServerParameters

from benchmarks import synthetic
from benchmarks.timing import Row, Run, own_server, row, run_eventkb, run_python
from eventkb import KnowledgeBase

_CALLS = 200
_WARM_CALLS = 100
_PROCESSES = 5
_BARE_SCRIPT = """
import sys, neo4j
with neo4j.GraphDatabase.driver(sys.argv[1], auth=("neo4j", open(sys.argv[2]).read().strip())) as driver:
    driver.execute_query("RETURN 1")
"""


def measure(data: Path, size: int = synthetic.FULL_SIZE) -> Iterator[Row]:
    with own_server() as folder, KnowledgeBase() as kb:
        tenth = _large_jobs(kb, size // 10, folder)
    with own_server() as folder, KnowledgeBase() as kb:
        whole = _large_jobs(kb, size, folder)
        yield from (row(job, run, "a tenth of the graph", tenth[job].seconds) for job, run in whole.items())
        yield from _calls(kb, size)
        yield from _commands(kb, folder)


def _large_jobs(kb: KnowledgeBase, size: int, folder: Path) -> dict[str, Run]:
    def add_articles() -> None:
        kb.add_pages(synthetic.article(number, size) for number in range(size, size + 100))
        run_eventkb("infer")

    def add_documents() -> None:
        kb.add_documents(
            replace(old, id=f"second-{old.id}") for old in islice(synthetic.documents(size), 100)
        )
        run_eventkb("infer")

    jobs: dict[str, Callable[[], Run]] = {
        "store events and links": lambda: _timed(lambda: kb.add_pages(synthetic.pages(size))),
        "store documents": lambda: _timed(lambda: kb.add_documents(synthetic.documents(size))),
        "infer subevents": lambda: run_eventkb("infer", "subevents"),
        "infer central, with links and stories": lambda: run_eventkb("infer", "central"),
        "add 100 articles and infer": lambda: _timed(add_articles),
        "add 100 documents and infer": lambda: _timed(add_documents),
        "train subevents": lambda: run_eventkb("train", "subevents", "--output", folder / "model.npz"),
        "export": lambda: run_eventkb("export", folder / "graph.jsonl"),
    }
    runs = {}
    for name, job in jobs.items():
        runs[name] = job()
        print(f"{size:,} events, {name}: {runs[name].seconds:.1f} s", file=sys.stderr)
    return runs


def _questions(size: int) -> dict[str, list[dict[str, Any]]]:
    """For each reader, the arguments of its calls. Half of the trees are those of the largest hubs."""
    chance = random.Random(0)
    numbers = [chance.randrange(1, size) for _ in range(_WARM_CALLS + _CALLS)]
    titles = [synthetic.title(number) for number in numbers]
    roots = [synthetic.title(synthetic.family(number)[0]) for number in numbers]
    return {
        "parents": [{"title": title} for title in titles],
        "why": [{"child": title, "parent": root} for title, root in zip(titles, roots, strict=True)],
        "search": [{"text": title.lower()} for title in titles],
        "context": [{"question": f"What was the {title} part of?"} for title in titles],
        "tree": [{"title": root, "depth": 2} for root in roots],
    }


def _calls(kb: KnowledgeBase, size: int) -> Iterator[Row]:
    def round_trip() -> None:
        with kb.db.session("READ") as session:
            session.execute_read(lambda tx: tx.run("RETURN 1").single())

    floor = _p95([_timed(round_trip).seconds for _ in range(_WARM_CALLS + _CALLS)]).seconds
    questions = _questions(size)
    for name, calls in questions.items():
        times = [_timed(getattr(kb, name), **arguments).seconds for arguments in calls]
        yield row(f"{name} in Python, p95", _p95(times), "RETURN 1", floor)
    for name, times in asyncio.run(_through_mcp(questions)).items():
        yield row(f"{name} through MCP, p95", _p95(times), "RETURN 1", floor)
    hub = synthetic.title(0)
    descendants = median(_timed(kb.descendants, title=hub).seconds for _ in range(_PROCESSES))
    yield row(f"{len(kb.descendants(hub)):,} descendants in Python", Run(descendants), "RETURN 1", floor)


async def _through_mcp(questions: dict[str, list[dict[str, Any]]]) -> dict[str, list[float]]:
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "eventkb.app", "mcp"], env=dict(os.environ)
    )
    times: dict[str, list[float]] = {name: [] for name in questions}
    async with Client(server) as client:
        for name, calls in questions.items():
            for arguments in calls:
                start = time.perf_counter()
                reply = await client.call_tool(name, arguments)
                times[name].append(time.perf_counter() - start)
                if reply.is_error:
                    raise RuntimeError(f"{name} {arguments} failed: {reply.content}")
    return times


def _commands(kb: KnowledgeBase, folder: Path) -> Iterator[Row]:
    def typical(run: Callable[..., Run], *arguments: str | Path) -> Run:
        return Run(median(run(*arguments).seconds for _ in range(_PROCESSES)))

    password = folder / "home" / "neo4j" / "password"
    floor = typical(run_python, "-c", _BARE_SCRIPT, kb.db.address.uri, password).seconds
    hub, battle = synthetic.title(0), synthetic.title(1000)
    commands = {
        "--help": [],
        "parents": [battle],
        "why": [battle, hub],
        "search": [battle],
        "context": [f"When was the {battle}?"],
        "tree": [hub, "--depth", "2"],
        "timeline": [hub, "--from", "1502-06", "--to", "1502-06"],
        "news": [hub],
        "stories": [],
        "review": [],
        "stats": [],
    }
    for name, arguments in commands.items():
        yield row(f"eventkb {name}", typical(run_eventkb, name, *arguments), "a bare driver script", floor)


def _timed(job: Callable[..., object], **arguments: Any) -> Run:
    start = time.perf_counter()
    job(**arguments)
    return Run(time.perf_counter() - start)


def _p95(times: list[float]) -> Run:
    return Run(quantiles(times[_WARM_CALLS:], n=20)[-1])
