"""550 Wikinews articles from file to central events, links and stories, beside a bare spaCy pass."""

from functools import partial
from pathlib import Path

from benchmarks.timing import Row, Run, own_server, row, run_eventkb, run_python

_SPACY = """
import json, os, sys
os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in eventkb
from eventkb.inference.language import stock_language
articles = [json.loads(line) for line in open(sys.argv[1], encoding="utf-8")]
for _ in stock_language().pipe(f"{a['title']}\\n{a['text']}" for a in articles):
    pass
"""
_BARE = "a bare en_core_web_sm pass, one process"


def measure(data: Path) -> list[Row]:
    articles = data / "news" / "wikinews.jsonl"
    bare = partial(run_python, "-c", _SPACY, articles)
    before = bare()
    alone = run_eventkb("central", articles, "--workers", "1", "--format", "jsonl")
    floor = (before.seconds + bare().seconds) / 2  # on both sides, as a machine's speed drifts
    with own_server():
        default = run_eventkb("central", articles, "--format", "jsonl")
        ingest = run_eventkb("ingest", "news", articles)
        infer = run_eventkb("infer", "central")
        again = run_eventkb("infer", "central")
    whole = Run(ingest.seconds + infer.seconds, infer.peak_mb)
    return [
        row("550 articles: `central`, nothing stored", default, _BARE, floor),
        row("550 articles: `central --workers 1`", alone, _BARE, floor),
        row("550 articles: `ingest news`", ingest, _BARE, floor),
        row("550 articles: file to stored central events, links and stories", whole, _BARE, floor),
        row("`infer central` with nothing out of date", again, "the first run", infer.seconds),
    ]
