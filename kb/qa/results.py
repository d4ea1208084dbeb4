"""What a user's query gives: rows of plain values, which print and serialise anywhere."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from eventkb.database import Row

_CAPTIONS = ("title", "name", "text", "id")


@dataclass(frozen=True, slots=True, kw_only=True)
class QueryResult:
    """The rows of a query, which iterating over it gives."""

    columns: tuple[str, ...]
    rows: list[Row]
    truncated: bool  # there were more rows than the limit
    changes: dict[str, int] = field(default_factory=dict)  # what a write did, such as `nodes_created`

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]


def brief(value: Any) -> Any:
    """A plain value for a table's cell: nodes, edges and paths as short Cypher patterns."""
    if _is(value, "_labels"):
        caption = next((f" {value[key]}" for key in _CAPTIONS if key in value), "")
        return f"({''.join(f':{label}' for label in value['_labels'])}{caption})"
    if _is(value, "_type"):
        properties = {key: item for key, item in value.items() if not key.startswith("_")}
        return f"[:{value['_type']}{f' {json.dumps(properties, ensure_ascii=False)}' if properties else ''}]"
    if isinstance(value, dict):
        return {key: brief(item) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    nodes, edges = value[::2], value[1::2]
    is_path = len(nodes) > len(edges) > 0 and all(_is(node, "_labels") for node in nodes)
    if not is_path or not all(_is(edge, "_type") for edge in edges):
        return [brief(item) for item in value]
    return brief(nodes[0]) + "".join(
        ("-[:{}]->{}" if edge["_end"] == node["_id"] else "<-[:{}]-{}").format(edge["_type"], brief(node))
        for edge, node in zip(edges, nodes[1:], strict=True)
    )


def _is(value: Any, marker: str) -> bool:
    return isinstance(value, dict) and marker in value and ("_id" in value or "_end" in value)
