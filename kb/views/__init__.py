"""Pictures of the graph: self-contained pages and Neo4j Browser."""

from eventkb.views.central import central_page
from eventkb.views.page import save_page
from eventkb.views.tree import tree_page

__all__ = ["central_page", "save_page", "tree_page"]
