"""Ties analysed news to the graph's events and to stories. Models load only when something is due."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from eventkb.batches import batches
from eventkb.inference.linking.version import LINKS, STORIES, linking_version, model_file
from eventkb.progress import step
from eventkb.server.local import LocalServer
from eventkb.stories import KnownEvent

if TYPE_CHECKING:
    from eventkb import KnowledgeBase

_DOCUMENTS_PER_BATCH = 200


def infer_links(kb: "KnowledgeBase") -> int:
    """Link the chains of new documents, and of those that changed events concern. Returns their number."""
    kb.index_events(_event_keys, linking_version(_home(kb)))
    due = kb.documents_due("link", "relink")
    if due:
        from eventkb.inference.linking.linker import link_documents
        from eventkb.inference.linking.scorers import Scorers

        link = partial(link_documents, scorers=Scorers.load(model_file(LINKS, _home(kb))))
        for ids in _batches("Linking news to events", due):
            kb.link_documents(ids, link)
    return len(due)


def infer_stories(kb: "KnowledgeBase") -> int:
    """Put linked documents that are new or changed into stories. Returns their number."""
    if unsigned := kb.documents_due("sign"):
        _sign(kb, unsigned)
    due = kb.documents_due("group")
    if due:
        from eventkb.inference.linking.grouping import regroup
        from eventkb.inference.linking.likeness import Likeness

        group = partial(regroup, likeness=Likeness.load(model_file(STORIES, _home(kb))))
        for ids in _batches("Grouping stories", due):
            kb.group_documents(ids, group)
    return len(due)


def _home(kb: "KnowledgeBase") -> Path | None:
    return kb.db.server.home if isinstance(kb.db.server, LocalServer) else None


def _event_keys(event: KnownEvent) -> Iterable[str]:
    from eventkb.inference.linking.targets import Target

    return Target(event).keys()


def _sign(kb: "KnowledgeBase", due: list[str]) -> None:
    from eventkb.inference.linking.signatures import sign

    for ids in _batches("Reading for stories", due):
        kb.set_signatures(
            (document.id, *sign(document, central)) for document, central in kb.with_central(ids)
        )


def _batches(description: str, due: list[str]) -> Iterator[list[str]]:
    with step(description, len(due)) as advance:
        for ids in batches(due, _DOCUMENTS_PER_BATCH):
            yield ids
            advance(len(ids))
