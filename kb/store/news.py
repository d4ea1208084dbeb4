"""News documents, their chains and their central events."""

from eventkb.store.base import Store


class News(Store):
    """News documents, their chains and their central events."""
