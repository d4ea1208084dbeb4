"""The graph as tables: one for each kind of node and of edge, with a query of the same name."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

_COLUMNS = {
    "events": "id title kind stub dates start end start_precision end_precision approximate place summary "
    "other_names url revision",
    "documents": "id title date url text",
    "chains": "id title realis predicted mentions",
    "stories": "id title predicted",
    "sub_event_of": "source target predicted stated_by",
    "predicted_sub_event_of": "source target predicted confidence evidence model",
    "not_sub_event_of": "source target predicted",
    "links_to": "source target predicted sentence start end section kind",
    "has_chain": "source target predicted",
    "sub_chain_of": "source target predicted",
    "central_event": "source target predicted method score",
    "refers_to": "source target predicted confidence evidence",
    "in_story": "source target predicted",
}
_LABELS = {"events": "Event", "documents": "Document", "chains": "Chain", "stories": "Story"}
_NEEDS = {
    "has_chain": ("documents", "chains"),
    "sub_chain_of": ("chains",),
    "central_event": ("documents", "chains"),
    "refers_to": ("chains", "events"),
    "in_story": ("documents", "stories"),
}


class Table(NamedTuple):
    name: str
    columns: tuple[str, ...]

    @property
    def is_nodes(self) -> bool:
        return self.name in _LABELS

    @property
    def type(self) -> str:
        """The label or the edge type that it has in the graph."""
        return _LABELS.get(self.name) or self.name.upper()

    @property
    def ends(self) -> tuple[str, ...]:
        """The tables of the nodes that its edges join."""
        return () if self.is_nodes else _NEEDS.get(self.name, ("events",))


TABLES = {name: Table(name, tuple(columns.split())) for name, columns in _COLUMNS.items()}

Rows = Callable[[Table], Iterator[dict[str, Any]]]
