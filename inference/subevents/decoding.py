"""Turns probable pairs into a hierarchy.

An event's parents depend only on what lies above it, so a part of the graph decodes as the whole would.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from eventkb.pairs import Above, Key

THRESHOLD = 0.5  # more likely than not

Parents = Mapping[str, Collection[str]]


def decode(events: Mapping[str, Above], confidences: Mapping[Key, float]) -> dict[Key, float]:
    """The probable edges that make no cycle, contradict no rejection, and repeat no path."""
    parents = defaultdict(set, {title: set(above.stated) for title, above in events.items()})
    probable = sorted(
        (-confidence, key) for key, confidence in confidences.items() if confidence >= THRESHOLD
    )
    edges = []
    for _, (child, parent) in probable:
        ruled = parent in parents[child] or parent in events[child].rejected
        if not ruled and not reaches(parents, [parent], {child}):
            parents[child].add(parent)
            edges.append((child, parent))
    for child, parent in edges:
        if events[child].rejected and reaches(parents, [parent], events[child].rejected):
            parents[child].remove(parent)
    for child, parent in reversed(edges):
        if parent in parents[child]:
            parents[child].remove(parent)
            if not reaches(parents, parents[child], {parent}):
                parents[child].add(parent)
    return {
        (child, parent): confidences[child, parent] for child, parent in edges if parent in parents[child]
    }


def reaches(parents: Parents, starts: Iterable[str], goals: Collection[str]) -> bool:
    """Whether one of `goals` is one of `starts` or lies above one."""
    stack = list(starts)
    seen = set(stack)
    while stack:
        event = stack.pop()
        if event in goals:
            return True
        for parent in parents.get(event, ()):
            if parent not in seen:
                seen.add(parent)
                stack.append(parent)
    return False
