"""Users' own Cypher."""

from eventkb.store.base import Store


class Queries(Store):
    """Users' own Cypher."""
