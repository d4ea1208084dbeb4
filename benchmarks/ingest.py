"""`eventkb ingest wikipedia` beside its peers and the cost of decompression. Each is a whole process."""

import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

import psutil

from benchmarks.dumps import Sample
from eventkb import KnowledgeBase
from eventkb.parallel import cores
from eventkb.server.local import LocalServer

FULL_DUMP_BYTES = 27e9
FULL_ARTICLES, FULL_REDIRECTS = 7_000_000, 11_500_000
SHARE = 50  # the redirect-heavy dump has one in this many of the full dump's articles and redirects

_EVENTKB = "from eventkb.app.cli.main import main; main()"
_DECOMPRESS = """
import sys, indexed_bzip2
with indexed_bzip2.open(sys.argv[1], parallelization=int(sys.argv[2])) as file:
    while file.read(2**18):
        pass
"""
_MWXML = """
import bz2, re, sys, mwparserfromhell, mwxml
event_box = re.compile(r"\\{\\{\\s*Infobox[ _](military conflict|civilian attack|election|hurricane)", re.I)
for page in mwxml.Dump.from_file(bz2.open(sys.argv[1], "rt", encoding="utf-8")):
    for revision in page:
        if event_box.search(revision.text or ""):
            code = mwparserfromhell.parse(revision.text)
            code.filter_templates(), code.filter_wikilinks()
"""


class Run(NamedTuple):
    seconds: float
    peak_mb: float


def measure(data: Path) -> list[dict[str, Any]]:
    mixed = data / "wikipedia" / "mixed-multistream.xml.bz2"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        tenfold, heavy = folder / "tenfold.xml.bz2", folder / "redirects.xml.bz2"
        sample = Sample(mixed)
        sample.write_copies(tenfold, 10)
        sample.write_with_redirects(heavy, FULL_ARTICLES // SHARE, FULL_REDIRECTS // SHARE)
        peers = {peer: _run(command).seconds for peer, command in _peers(mixed, folder).items()}
        first, *later = _ingests(folder / "home", mixed, mixed, mixed, mixed, mixed, mixed, tenfold, heavy)
        *repeats, large, redirects = later
        small = Run(median(run.seconds for run in repeats), max(run.peak_mb for run in repeats))
        floor, large_floor, heavy_floor = (_floor(path) for path in (mixed, tenfold, heavy))
        # The ten-times dump gives the cost of a byte, and the redirect-heavy one that of a page.
        scale = FULL_DUMP_BYTES / tenfold.stat().st_size
        full = large.seconds * scale + (redirects.seconds - small.seconds) * SHARE
    return [
        *(_row("ingest 4,000 pages", small, peer, seconds) for peer, seconds in peers.items()),
        _row("ingest 4,000 pages", small, "decompression", floor),
        _row("ingest 4,000 pages, first on a new server", first, "decompression", floor),
        _row("ingest 40,000 pages", large, "decompression", large_floor),
        _row("ingest 140,000 articles and 230,000 redirects", redirects, "decompression", heavy_floor),
        _row(
            "ingest the 27 GB dump, projected",
            large._replace(seconds=full),
            "decompression",
            large_floor * scale,
        ),
    ]


def _peers(dump: Path, folder: Path) -> dict[str, list[str | Path]]:
    """Those that are installed, each on every core if it can use them."""
    processes = str(cores())
    commands: dict[str, list[str | Path]] = {
        "mwxml": ["-c", _MWXML, dump],
        "wikiextractor": [
            "-m",
            "wikiextractor.WikiExtractor",
            "-ql",
            "--processes",
            processes,
            "-o",
            folder,
            dump,
        ],
        "gensim": [
            "-m",
            "gensim.scripts.segment_wiki",
            "-i",
            "-w",
            processes,
            "-f",
            dump,
            "-o",
            folder / "gensim",
        ],
    }
    missing = [peer for peer in commands if not find_spec(peer)]
    if missing:
        print(f"Not installed: {', '.join(missing)}. They are in the extra 'benchmarks'.", file=sys.stderr)
    return {peer: command for peer, command in commands.items() if peer not in missing}


def _ingests(home: Path, *dumps: Path) -> list[Run]:
    """Each dump into an empty graph, on one running server."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("NEO4J_")}
    environment["EVENTKB_HOME"] = str(home)
    runs = []
    try:
        with KnowledgeBase(home) as kb:
            for dump in dumps:
                kb.reset()
                runs.append(_run(["-c", _EVENTKB, "ingest", "wikipedia", dump], environment))
    finally:
        LocalServer(home).stop()
    return runs


def _floor(dump: Path) -> float:
    return median(_run(["-c", _DECOMPRESS, dump, str(cores())]).seconds for _ in range(3))


def _run(arguments: list[str | Path], environment: dict[str, str] | None = None) -> Run:
    """Memory is the sum over the process and its workers, so what they share counts more than once."""
    start = time.perf_counter()
    peak = 0
    with tempfile.TemporaryFile() as output, ThreadPoolExecutor(1) as waiter:
        process = subprocess.Popen(
            [sys.executable, *arguments], env=environment, stdout=output, stderr=output
        )
        ended = waiter.submit(lambda: (process.wait(), time.perf_counter()))
        while not wait([ended], timeout=0.2).done:
            with suppress(psutil.Error):
                parent = psutil.Process(process.pid)
                peak = max(peak, sum(member.memory_info().rss for member in (parent, *parent.children())))
        status, end = ended.result()
        if status:
            output.seek(0)
            raise RuntimeError(f"{arguments} failed: {output.read().decode()}")
    return Run(end - start, peak / 2**20)


def _row(job: str, run: Run, against: str, seconds: float) -> dict[str, Any]:
    return {
        "job": job,
        "seconds": run.seconds,
        "against": against,
        "against_seconds": seconds,
        "peak_mb": round(run.peak_mb),
    }
