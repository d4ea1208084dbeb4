"""Search, timelines and the inferences that question answering needs."""

from eventkb.store.base import Store


class Answers(Store):
    """Search, timelines and the inferences that question answering needs."""
