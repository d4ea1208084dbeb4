"""Links from news chains to events, and stories of documents."""

from eventkb.store.base import Store


class Stories(Store):
    """Links from news chains to events, and stories of documents."""
