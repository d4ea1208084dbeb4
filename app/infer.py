"""Every kind of prediction, brought up to date."""

from typing import NamedTuple

from eventkb import KnowledgeBase
from eventkb.app.news import NewsCounts, infer_news
from eventkb.app.subevents import InferCounts, infer_subevents


class Inferred(NamedTuple):
    """What was done for the hierarchy, and how many documents each step for news took."""

    subevents: InferCounts
    news: NewsCounts

    def __str__(self) -> str:
        return f"{self.subevents}\n{self.news}"


def infer(kb: KnowledgeBase, *, workers: int | None = None, scheduler: str | None = None) -> Inferred:
    """Predict sub-events, central events, links from news to events and stories, where out of date."""
    return Inferred(
        infer_subevents(kb, workers=workers, scheduler=scheduler),
        infer_news(kb, workers=workers, scheduler=scheduler),
    )
