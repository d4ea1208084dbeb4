"""Prints every speed figure as a Markdown table: `python -m benchmarks DATA [PART...]`."""

import argparse
from importlib import import_module
from pathlib import Path

PARTS = ("ingest", "subevents", "news", "views", "scale", "titles")
HEADER = "| Job | Time | Against | Its time | Ratio | Peak memory |\n|---|--:|---|--:|--:|--:|"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of real corpora, with wikipedia/ and news/")
    parser.add_argument("parts", nargs="*", default=PARTS, help=f"any of {', '.join(PARTS)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    for part in arguments.parts:
        rows = import_module(f"benchmarks.{part}").measure(arguments.data)
        print(f"\n## {part}\n\n{HEADER}")
        for row in rows:
            ours, theirs = row["seconds"], row["against_seconds"]
            memory = f"{row['peak_mb']:.0f} MB" if row.get("peak_mb") else ""
            cells = row["job"], _time(ours), row["against"], _time(theirs), f"{ours / theirs:.2f}", memory
            print(f"| {' | '.join(cells)} |", flush=True)


def _time(seconds: float) -> str:
    if seconds < 0.1:
        return f"{seconds * 1000:.1f} ms"
    return (
        f"{seconds:.2f} s"
        if seconds < 10
        else f"{seconds:.0f} s"
        if seconds < 600
        else f"{seconds / 60:.0f} min"
    )


if __name__ == "__main__":
    main()
