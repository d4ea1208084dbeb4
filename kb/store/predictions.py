"""Predicted sub-event edges, and the pairs that they are predicted from."""

from eventkb.store.base import Store


class Predictions(Store):
    """Predicted sub-event edges, and the pairs that they are predicted from."""
