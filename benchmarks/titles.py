"""Stores as many titles as the English Wikipedia has, to see the cost of indexes that outgrow the cache.

`python -m benchmarks.titles SHARE` stores one in so many of them in the knowledge base in use.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.ingest import FULL_ARTICLES, FULL_REDIRECTS
from benchmarks.timing import Row, Run, own_server, row, run_python
from eventkb import KnowledgeBase
from eventkb.pages import OtherPage, Page, Redirect, Revision

_SCRAMBLER = 0x9E3779B97F4A7C15  # odd, so that no two numbers give one title


def measure(data: Path) -> list[Row]:
    return [
        row(
            "store 7 million articles' titles and 11.5 million redirects",
            _store(1),
            "a tenth",
            _store(10).seconds,
        )
    ]


def pages(share: int) -> Iterator[Page]:
    """Articles and redirects in turn, in no order of title. A target may come after its redirect."""
    articles, total = FULL_ARTICLES // share, (FULL_ARTICLES + FULL_REDIRECTS) // share
    for number in range(total):
        revision = Revision(10**9 + number, 1_700_000_000)
        article = number * articles // total
        if article != (number + 1) * articles // total:
            yield OtherPage(_title(article), revision)
        else:
            yield Redirect(_title(articles + number), _title(number * _SCRAMBLER % articles), revision)


def _title(number: int) -> str:
    return f"{number * _SCRAMBLER % 2**64:016X} town"


def _store(share: int) -> Run:
    with own_server() as folder:
        run = run_python("-m", "benchmarks.titles", str(share))
        size = sum(file.stat().st_size for file in (folder / "home/neo4j/data/databases").rglob("*"))
        print(f"One in {share} of the titles: {size / 1e9:.1f} GB on disk", file=sys.stderr)
        return run


if __name__ == "__main__":
    with KnowledgeBase() as kb:
        kb.add_pages(pages(int(sys.argv[1])))
