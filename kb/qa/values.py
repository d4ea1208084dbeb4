"""The driver's values as plain ones, which print and serialise anywhere."""

import json
import math
from typing import Any

from neo4j import graph, spatial, time

_CAPTIONS = ("title", "name", "text", "id")


def plain(value: Any) -> Any:
    """A node or an edge becomes a dict, a path a list of both in turn, and a time its ISO 8601 text."""
    match value:
        case None | str() | int():
            return value
        case float():
            return value if math.isfinite(value) else json.dumps(value)
        case graph.Node():
            labels = sorted(value.labels - {"_EventKB"})
            return {"_id": value.element_id, "_labels": labels, **plain(dict(sorted(value.items())))}
        case graph.Relationship():
            start, end = (node.element_id for node in value.nodes if node is not None)
            return {"_type": value.type, "_start": start, "_end": end, **plain(dict(sorted(value.items())))}
        case graph.Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return [plain(value.start_node), *(plain(part) for step in steps for part in step)]
        case time.Date() | time.Time() | time.DateTime() | time.Duration():
            return value.iso_format()
        case spatial.Point():
            return {"srid": value.srid, **dict(zip("xyz", value, strict=False))}
        case bytes() | bytearray():
            return value.hex()
        case dict():
            return {key: plain(item) for key, item in value.items()}
        case list():
            return [plain(item) for item in value]
    return str(value)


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
