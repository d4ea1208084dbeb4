"""From the shared Wikipedia articles to a predicted hierarchy, beside the paper's model."""

import shutil
from pathlib import Path

from benchmarks.timing import Row, Run, own_server, row, run_eventkb, run_python


def measure(data: Path) -> list[Row]:
    with own_server() as folder:
        shutil.unpack_archive(data / "wikipedia" / "html.tar.xz", folder, filter="data")
        sources = data / "wikipedia" / "events.xml.bz2", folder / "events-html"
        ingest = run_eventkb("ingest", "wikipedia", *sources)
        infer = run_eventkb("infer", "subevents")
        again = run_eventkb("infer", "subevents")
        paper = run_eventkb("infer", "subevents", "--model", "seri")
        train = run_eventkb("train", "subevents")
        train_paper = run_eventkb("train", "subevents", "--model", "seri")
    both = Run(ingest.seconds + infer.seconds, max(ingest.peak_mb or 0, infer.peak_mb or 0))
    return [
        row("ingest and infer, 1,600 articles", both, "ingest alone", ingest.seconds),
        row("infer subevents", infer, "the paper's model", paper.seconds),
        row(
            "infer subevents, nothing changed",
            again,
            "import neo4j",
            run_python("-c", "import neo4j").seconds,
        ),
        row("train subevents", train, "the paper's model", train_paper.seconds),
    ]
