"""A hierarchy on a time axis, as one page."""

from typing import TYPE_CHECKING, Any

from eventkb.events import Event, Evidence
from eventkb.tree import Child, Tree
from eventkb.views.page import render

if TYPE_CHECKING:
    from eventkb import KnowledgeBase


def tree_page(kb: "KnowledgeBase", tree: Tree) -> str:
    """The HTML of a tree from `kb.tree`, with each event's dates and each edge's evidence."""
    events = {event.title: event for event in kb.tree_events(tree)}
    evidence = kb.evidence(
        (node.event.title, parent.event.title) for _, parent, node in tree.walk() if parent
    )
    numbers: dict[str, int] = {}
    described: list[dict[str, Any]] = []
    rows = []
    for depth, parent, node in tree.walk():
        child = node.event
        if child.title not in numbers:
            numbers[child.title] = len(described)
            described.append(_event(child, events.get(child.title)))
        basis = (
            evidence.get((child.title, parent.event.title, child.source)) if parent and child.source else None
        )
        rows.append({"event": numbers[child.title], "depth": depth, **_edge(node, basis)})
    data = {"events": described, "rows": rows, "cycle": tree.cycle}
    return render("tree", tree.event.title, data, scripts=("axis", "details"))


def _event(child: Child, event: Event | None) -> dict[str, Any]:
    """`event` is None if another writer has removed it since the tree was read."""
    fields: dict[str, Any] = {"title": child.title, "kind": child.kind, "stub": child.stub}
    if event:
        names = list(dict.fromkeys((*event.names, *event.aliases)))
        fields |= {"url": event.url, "summary": event.summary, "place": event.place, "names": names}
    if event and (dates := event.dates):
        fields |= {
            "dates": str(dates),
            "days": [dates.first_day, dates.last_day if dates.end else None],
            "approximate": dates.approximate,
        }
    return _given(fields)


def _edge(node: Tree, evidence: Evidence | None) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "source": node.event.source,
        "confidence": node.event.confidence,
        "repeated": node.repeated,
    }
    if evidence and evidence.sentence:
        fields |= evidence._asdict()
    return _given(fields)


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value is not None and value is not False}
