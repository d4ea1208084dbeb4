"""Follows redirects, forwards and backwards."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from eventkb.database import Transaction

# Wikipedia mends double redirects, but sources of different dates bring them back.
MAX_REDIRECTS = 5


class Resolution(NamedTuple):
    """Where some names lead."""

    redirected: dict[str, str]  # only the names that are redirects
    events: set[str]  # the ingested events among the ends

    def title(self, name: str) -> str:
        return self.redirected.get(name, name)


def resolve(tx: Transaction, names: Collection[str]) -> Resolution:
    targets: dict[str, str] = {}
    events: set[str] = set()
    frontier = set(names)
    for _ in range(MAX_REDIRECTS + 1):
        if not frontier:
            break
        rows = tx.run("pages/leads", titles=sorted(frontier))
        events.update(row["title"] for row in rows if row["target"] is None)
        found = {row["title"]: row["target"] for row in rows if row["target"] is not None}
        targets |= found
        frontier = set(found.values()).difference(targets, events)
    redirected = {}
    for name in targets.keys() & names:
        title = name
        for _ in range(MAX_REDIRECTS):
            title = targets.get(title, title)
        redirected[name] = title
    return Resolution(redirected, events)


def redirects_to(tx: Transaction, titles: Collection[str]) -> dict[str, set[str]]:
    """For each title, the redirects that lead to it."""
    found: dict[str, set[str]] = {title: set() for title in titles}
    frontier = {title: [title] for title in titles}  # a page, and the given titles that it leads to
    for _ in range(MAX_REDIRECTS):
        if not frontier:
            break
        reached = defaultdict(list)
        for row in tx.run("pages/redirects_to", titles=list(frontier)):
            for end in frontier[row["target"]]:
                found[end].add(row["title"])
                reached[row["title"]].append(end)
        frontier = reached
    return found
