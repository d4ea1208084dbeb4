"""Has a new server plan and compile the queries of an ingest, which costs seconds the first time."""

from collections.abc import Iterator
from uuid import uuid4

from eventkb.knowledge_base import KnowledgeBase
from eventkb.pages import LEAD_SECTION, Article, Link, OtherPage, Page, Redirect
from eventkb.progress import step

_ROUNDS = 3
_EVENTS = 100
_PAGES_PER_EVENT = 30


def warm_up(kb: KnowledgeBase) -> None:
    """Ingest made-up pages in a transaction that is rolled back."""
    kb.db.connect()
    with step("Warming up", _ROUNDS) as advance:
        for _ in range(_ROUNDS):
            with kb.scratch() as scratch:
                scratch.add_pages(_pages(uuid4().hex))
            advance(1)


def _pages(name: str) -> Iterator[Page]:
    for number in range(_EVENTS):
        title = f"Battle of {name} {number}"
        others = [f"{name} {number} {other}" for other in range(_PAGES_PER_EVENT)]
        targets = [f"Battle of {name} 0", *others]
        links = tuple(Link(target, target, 0, len(target), LEAD_SECTION, "", "prose") for target in targets)
        yield Article(title=title, parents=(f"Arn {name} War", targets[0]), links=links)
        yield Redirect(others[0], title)
        yield from map(OtherPage, others[1:])
