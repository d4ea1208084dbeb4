"""`eventkb ingest wikipedia` beside its peers and the cost of decompression. Each is a whole process."""

import sys
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median_low

from benchmarks.dumps import Sample
from benchmarks.timing import Row, Run, own_server, row, run_eventkb, run_python
from eventkb import KnowledgeBase
from eventkb.parallel import cores

FULL_DUMP_BYTES = 27e9
FULL_ARTICLES, FULL_REDIRECTS = 7_000_000, 11_500_000
SHARE = 50  # the redirect-heavy dump has one in this many of the full dump's articles and redirects

_SETTLING_SECONDS = 2  # the server tidies up after a reset, which must not slow the next job

Commands = dict[str, list[str | Path]]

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


def measure(data: Path) -> list[Row]:
    mixed = data / "wikipedia" / "mixed-multistream.xml.bz2"
    with own_server() as folder:
        tenfold, heavy = folder / "tenfold.xml.bz2", folder / "redirects.xml.bz2"
        sample = Sample(mixed)
        sample.write_copies(tenfold, 10)
        sample.write_with_redirects(heavy, FULL_ARTICLES // SHARE, FULL_REDIRECTS // SHARE)
        first = _ingest(mixed)
        small, floor, peers = _in_turns(mixed, 7, _peers(mixed, folder))
        large, large_floor, _ = _in_turns(tenfold, 5, {})
        redirects, heavy_floor, _ = _in_turns(heavy, 1, {})
        # The full dump as redirect-heavy dumps that give its pages, and long articles for its other bytes.
        other_bytes = FULL_DUMP_BYTES - SHARE * heavy.stat().st_size
        scale = other_bytes / tenfold.stat().st_size
    full = Run(redirects.seconds * SHARE + large.seconds * scale)
    return [
        *(row("ingest 4,000 pages", small, peer, seconds) for peer, seconds in peers.items()),
        row("ingest 4,000 pages", small, "decompression", floor),
        row("ingest 4,000 pages, first on a new server", first, "decompression", floor),
        row("ingest 40,000 pages", large, "decompression", large_floor),
        row("ingest 140,000 articles and 230,000 redirects", redirects, "decompression", heavy_floor),
        row(
            "ingest the 27 GB dump, projected",
            full,
            "decompression",
            heavy_floor * SHARE + large_floor * scale,
        ),
    ]


def _peers(dump: Path, folder: Path) -> Commands:
    """Those that are installed, each on every core if it can use them."""
    processes = str(cores())
    commands: Commands = {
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


def _ingest(dump: Path) -> Run:
    run = run_eventkb("ingest", "wikipedia", dump)
    with KnowledgeBase() as kb:
        kb.reset()
    time.sleep(_SETTLING_SECONDS)
    return run


def _in_turns(dump: Path, rounds: int, peers: Commands) -> tuple[Run, float, dict[str, float]]:
    """The medians of eventkb, decompression and each peer. They take turns, as a machine's speed drifts."""
    commands = [["-c", _DECOMPRESS, dump, str(cores())], *peers.values()]
    turns = [[_ingest(dump), *(run_python(*command) for command in commands)] for _ in range(rounds)]
    ours, floor, *theirs = (median_low(runs) for runs in zip(*turns, strict=True))
    return ours, floor.seconds, {peer: run.seconds for peer, run in zip(peers, theirs, strict=True)}
