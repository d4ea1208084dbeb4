"""Turns what articles name into edges, against the pages known now."""

import hashlib
from collections.abc import Collection, Iterable
from typing import NamedTuple

import orjson

from eventkb.database import Row, Transaction
from eventkb.event_names import reads_as_event
from eventkb.store.content import Content, stub_properties
from eventkb.store.names import Resolution, resolve


class Source(NamedTuple):
    """An article to link, with the digest of the edges that it has now, if they can be kept."""

    title: str
    content: Content
    linked: str | None = None


def link(tx: Transaction, sources: Collection[Source]) -> set[str]:
    """Give each article exactly the edges that it states. Returns the events that changed."""
    names = resolve(tx, set().union(*(source.content.names() for source in sources)))
    stubs = _possible_stubs(tx, names, {name for source in sources for name in source.content.parents})
    articles: list[Row] = []
    pairs: list[tuple[str, str]] = []
    kept: set[tuple[str, str]] = set()
    for title, content, linked in sources:
        named = {names.title(name) for name in content.parents} - {title}
        parents = sorted(parent for parent in named if parent in names.events or parent in stubs)
        links = [
            (target, *link[1:], position)
            for position, link in enumerate(content.links)
            if (target := names.title(link.target)) in names.events and target != title
        ]
        digest = hashlib.blake2b(orjson.dumps([parents, links]), digest_size=8).hexdigest()
        if digest != linked:
            articles.append({"title": title, "linked": digest, "links": links})
            pairs += [(title, parent) for parent in parents]
            kept.update((title, link[0]) for link in links)
    if not articles:
        return set()
    removed = tx.run("events/unlink", articles=[article | {"links": None} for article in articles])
    needed = stubs.intersection(parent for _, parent in pairs)
    created = tx.run("events/add_stubs", stubs=[stub_properties(title) for title in sorted(needed)])
    tx.run("events/link", articles=articles)
    tx.run("events/state_parents", pairs=pairs)
    kept.update(pairs)
    abandoned = {row["target"] for row in removed if (row["title"], row["target"]) not in kept}
    return {row["title"] for row in (*articles, *created)} | abandoned | prune(tx, abandoned)


def prune(tx: Transaction, titles: Collection[str]) -> set[str]:
    """Delete the stubs among `titles` that nothing states any more. Returns their former neighbours."""
    rows = tx.run("events/prune", titles=list(titles)) if titles else []
    return {title for row in rows for title in row["neighbours"]}


def touch(tx: Transaction, titles: Iterable[str]) -> None:
    """Note that these events have changed."""
    if changed := list(titles):
        tx.run("pages/touch", titles=changed)


def _possible_stubs(tx: Transaction, names: Resolution, parents: set[str]) -> set[str]:
    """The named parents that read as events, and of which no page says otherwise."""
    titles = {names.title(name) for name in parents} - names.events
    if not titles:
        return set()
    known = {row["title"]: row for row in tx.run("pages/known", titles=list(titles))}
    # With a record of its own, the page that arrives under this title is seen to change its meaning.
    if unknown := titles - known.keys():
        tx.run("pages/create", rows=[(title, None, None, None) for title in unknown])
    settled = {title for title, page in known.items() if page["version"] and page["role"] != "section"}
    return {title for title in titles - settled if reads_as_event(title)}
