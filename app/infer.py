"""Every kind of prediction, brought up to date."""

from typing import NamedTuple

from eventkb import KnowledgeBase
from eventkb.app.news import infer_news
from eventkb.app.subevents import InferCounts, infer_subevents


class Inferred(NamedTuple):
    """What was done for the hierarchy, and how many documents each step for news took."""

    subevents: InferCounts
    news: dict[str, int]

    def __str__(self) -> str:
        steps = ", ".join(f"{name} {count:,}" for name, count in self.news.items())
        return f"{self.subevents}\nDocuments brought up to date: {steps}."


def infer(kb: KnowledgeBase, *, workers: int | None = None, scheduler: str | None = None) -> Inferred:
    """Predict sub-events, central events, links from news to events and stories, where out of date."""
    return Inferred(
        infer_subevents(kb, workers=workers, scheduler=scheduler),
        infer_news(kb, workers=workers, scheduler=scheduler),
    )
