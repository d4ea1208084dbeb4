"""Reads what a picture of a tree shows beyond the tree itself."""

from eventkb.events import Event
from eventkb.store.base import Store
from eventkb.tree import Tree


class Pictures(Store):
    """Reads what a picture of a tree shows beyond the tree itself."""

    def tree_events(self, tree: Tree) -> list[Event]:
        """Each event of a tree, once."""
        titles = list(dict.fromkeys(node.event.title for _, _, node in tree.walk()))
        return [Event.from_properties(row["event"]) for row in self.db.read("views/events", titles=titles)]
