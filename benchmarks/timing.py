"""What every benchmark needs: a home of its own, timed processes, and rows."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import psutil

from eventkb.app.servers import start_server, stop_servers

Row = dict[str, Any]


class Run(NamedTuple):
    seconds: float
    peak_mb: float | None = None


@contextmanager
def own_server() -> Iterator[Path]:
    """A new, running server that this process and its children use; gives a folder for other files."""
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, EVENTKB_HOME=str(Path(folder, "home")), NEO4J_URI=""),
    ):
        try:
            start_server()
            yield Path(folder)
        finally:
            stop_servers()


def run_eventkb(*arguments: str | Path) -> Run:
    return run_python("-m", "eventkb.app", *arguments)


def run_python(*arguments: str | Path) -> Run:
    """A whole process. Memory is summed over it and its workers, so what they share counts more than once."""
    start = time.perf_counter()
    peak = 0
    with tempfile.TemporaryFile() as errors, ThreadPoolExecutor(1) as waiter:
        process = subprocess.Popen([sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=errors)
        ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
        while not wait([ended], timeout=0.2).done:
            with suppress(psutil.Error):
                family = [psutil.Process(process.pid), *psutil.Process(process.pid).children()]
                peak = max(
                    peak, sum(member.memory_info().rss for member in family if member.name() != "java")
                )
        status, end = ended.result()
        if status:
            errors.seek(0)
            raise RuntimeError(f"{arguments} failed: {errors.read().decode()}")
    return Run(end - start, peak / 2**20 or None)


def row(job: str, run: Run, against: str, seconds: float) -> Row:
    return {
        "job": job,
        "seconds": run.seconds,
        "against": against,
        "against_seconds": seconds,
        "peak_mb": run.peak_mb,
    }
