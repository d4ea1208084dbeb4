"""What the parts of `KnowledgeBase` share."""

from eventkb.database import Database


class Store:
    """A part of `KnowledgeBase`: the reads and writes of one subject."""

    db: Database
