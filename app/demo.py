"""A small bundled sample through the real pipeline."""

from collections.abc import Iterator
from pathlib import Path

from eventkb import KnowledgeBase
from eventkb.app.news import infer_news, ingest_news
from eventkb.app.subevents import infer_subevents
from eventkb.app.wikipedia import ingest_wikipedia
from eventkb.text import printable
from eventkb.views.outline import tree_lines

SAMPLE = Path(__file__).parent / "data" / "demo"
ROOT_EVENT = "World War II"


def run_demo(kb: KnowledgeBase) -> Iterator[str]:
    """Load the sample into `kb` and run every model; gives lines that show the result as it comes."""
    ingest_wikipedia(kb, SAMPLE / "events.xml")
    infer_subevents(kb)
    yield "The hierarchy. Dashed edges are predicted: those articles do not state what they are part of.\n"
    yield from tree_lines(kb.tree(ROOT_EVENT))

    ingest_news(kb, [SAMPLE / "news"])
    infer_news(kb)
    yield "\nThe news, each article with its central event.\n"
    ids = list(kb.document_ids())
    central = kb.central_events(ids)
    for document in kb.documents(ids):
        choices = central[document.id].choices if document.id in central else []
        yield printable(f"{document.title}  →  {', '.join(choice.mention.text for choice in choices)}")
