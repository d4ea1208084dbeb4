"""The tree page with 5,000 events: the time to write it, and Chromium's processor time to work it."""

import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import pytest

from benchmarks import synthetic
from benchmarks.timing import Row, Run, own_server, row, run_eventkb
from eventkb import KnowledgeBase
from tests.support.views import guarded_page, running_chromium

EVENTS = 5000
_REPEATS = 5


def measure(data: Path) -> list[Row]:
    root = synthetic.title(0)
    with own_server() as folder:
        with KnowledgeBase() as kb:
            kb.add_pages(synthetic.pages(EVENTS))
        large, small = folder / "large.html", folder / "small.html"
        run_eventkb("tree", root, "--depth", "1", "--html", small)
        as_page = min(run_eventkb("tree", root, "--html", large) for _ in range(_REPEATS))
        as_text = min(run_eventkb("tree", root) for _ in range(_REPEATS))
        try:
            with running_chromium() as chromium:
                many, few = (page_seconds(chromium, file) for file in (large, small))
        except pytest.skip.Exception as reason:
            print(f"The page's actions are left out: {reason}.", file=sys.stderr)
            many = few = {}
    return [
        row(f"`tree --html`, {EVENTS:,} events", as_page, "`tree`", as_text.seconds),
        *(row(job, Run(many[job]), f"{synthetic.FAN_OUT + 1} events", few[job]) for job in many),
    ]


def page_seconds(chromium: Any, file: Path) -> dict[str, float]:
    """The median time that the page's main thread works at each action, layout and paint included."""
    with guarded_page(chromium) as (page, _):
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def worked() -> float:
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

        def timed(action: Callable[[], object]) -> float:
            before = worked()
            action()
            return worked() - before

        rounds = []
        for _ in range(_REPEATS):
            page.goto(file.as_uri())
            rounds.append(
                {
                    "Open the page": worked(),  # the count starts anew with each document
                    "Expand all": timed(lambda: page.evaluate("document.getElementById('expand').click()")),
                    "Scroll to the end": timed(lambda: page.keyboard.press("End")),
                    "Zoom": timed(lambda: page.keyboard.press("+")),
                    "Search": timed(lambda: (page.keyboard.press("/"), page.keyboard.press("a"))),
                }
            )
    return {job: median(times[job] for times in rounds) for job in rounds[0]}
