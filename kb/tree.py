"""A hierarchy laid out as a tree: each event is opened once, however many paths lead to it."""

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any, NamedTuple

from eventkb.events import EdgeSource


class Child(NamedTuple):
    """An event with the edge to one of its parents."""

    title: str
    kind: str
    dates: str | None
    stub: bool
    source: EdgeSource | None  # None for the root
    confidence: float | None


@dataclass(slots=True)
class Tree:
    """An event and its sub-events in date order."""

    event: Child
    children: list["Tree"] = field(default_factory=list)
    repeated: bool = False  # its sub-events stand elsewhere in the tree
    cycle: tuple[str, ...] = ()  # on the root: events that are part of themselves, each of the next

    def walk(self) -> Iterator[tuple[int, "Tree | None", "Tree"]]:
        """Depth, parent and node for the whole tree, in reading order."""
        waiting: list[tuple[int, Tree | None, Tree]] = [(0, None, self)]
        while waiting:
            depth, _, node = entry = waiting.pop()
            yield entry
            waiting += [(depth + 1, node, child) for child in reversed(node.children)]

    def rows(self) -> Iterator[dict[str, Any]]:
        for depth, parent, node in self.walk():
            yield {"depth": depth, **node.event._asdict(), "parent": parent and parent.event.title}


def lay_out(root: Child, children: Mapping[str, Sequence[Child]], depth: int | None) -> Tree:
    tree = Tree(root)
    branches = {title: [c.title for c in below if c.title in children] for title, below in children.items()}
    try:
        children = _nearest_parents(children, list(TopologicalSorter(branches).static_order()))
    except CycleError as error:
        tree.cycle = tuple(error.args[1])
    opened = set()
    waiting = deque([(0, tree)])
    while waiting:
        level, node = waiting.popleft()
        title = node.event.title
        if level == depth or not children.get(title):
            continue
        if title in opened:
            node.repeated = True
            continue
        opened.add(title)
        node.children = [Tree(child) for child in children[title]]
        waiting += [(level + 1, child) for child in node.children]
    return tree


def _nearest_parents(children: Mapping[str, Sequence[Child]], bottom_up: list[str]) -> dict[str, list[Child]]:
    """Drop each stated edge that a longer stated path implies.

    "Part of the Western Front of World War II" states both parents; a reader wants the battle once.
    """
    seen: set[str] = set()
    bits: dict[str, int] = {}  # one bit for each event with several parents
    for below in children.values():
        for child in below:
            if child.title in seen:
                bits.setdefault(child.title, len(bits))
            seen.add(child.title)
    under: dict[str, int] = {}
    kept = {}
    for title in bottom_up:
        direct = deeper = 0
        for child in children[title]:
            if child.source != "predicted":
                deeper |= under.get(child.title, 0)
                direct |= 1 << bits[child.title] if child.title in bits else 0
        under[title] = direct | deeper
        kept[title] = [c for c in children[title] if c.title not in bits or not deeper >> bits[c.title] & 1]
    return kept
