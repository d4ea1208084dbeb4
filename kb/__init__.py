"""An event knowledge base on Neo4j. Start from `KnowledgeBase`."""

from typing import TYPE_CHECKING, Any

from eventkb.errors import DatabaseError, EventKBError, InputError, NotFoundError, QueryError

if TYPE_CHECKING:
    from eventkb.connection import Address
    from eventkb.knowledge_base import KnowledgeBase

__all__ = [
    "Address",
    "DatabaseError",
    "EventKBError",
    "InputError",
    "KnowledgeBase",
    "NotFoundError",
    "QueryError",
]


def __getattr__(name: str) -> Any:
    # On demand, so that `--help` and parsing workers do not import the driver.
    if name in ("Address", "KnowledgeBase"):
        from eventkb import knowledge_base

        return getattr(knowledge_base, name)
    raise AttributeError(f"module 'eventkb' has no attribute {name!r}")
