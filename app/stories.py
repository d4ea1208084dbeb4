"""Ties analysed news to the graph's events and to stories. Models load only when something is due."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from eventkb.batches import batches
from eventkb.events import Event
from eventkb.inference.linking.version import linking_version, model_file
from eventkb.progress import step

if TYPE_CHECKING:
    from eventkb import KnowledgeBase

_DOCUMENTS_PER_BATCH = 200


def infer_links(kb: "KnowledgeBase") -> int:
    """Link the chains of new documents, and of those that changed events concern. Returns their number."""
    kb.index_events(_event_keys, linking_version())
    due = kb.documents_due("link", "relink")
    if due:
        from eventkb.inference.linking.linker import link_documents

        with step("Linking news to events", len(due)) as advance:
            for ids in batches(due, _DOCUMENTS_PER_BATCH):
                kb.link_documents(ids, link_documents)
                advance(len(ids))
    return len(due)


def infer_stories(kb: "KnowledgeBase") -> int:
    """Put linked documents that are new or changed into stories. Returns their number."""
    if unsigned := kb.documents_due("sign"):
        _sign(kb, unsigned)
    due = kb.documents_due("group")
    if due:
        from eventkb.inference.linking.grouping import regroup
        from eventkb.inference.linking.likeness import Likeness

        group = partial(regroup, likeness=Likeness.load(model_file()))
        with step("Grouping stories", len(due)) as advance:
            for ids in batches(due, _DOCUMENTS_PER_BATCH):
                kb.group_documents(ids, group)
                advance(len(ids))
    return len(due)


def _event_keys(event: Event) -> Iterable[str]:
    from eventkb.inference.linking.targets import Target

    return Target(event).keys()


def _sign(kb: "KnowledgeBase", due: list[str]) -> None:
    from eventkb.inference.linking.signatures import sign

    with step("Reading for stories", len(due)) as advance:
        for ids in batches(due, _DOCUMENTS_PER_BATCH):
            kb.set_signatures(
                (document.id, *sign(document, central)) for document, central in kb.with_central(ids)
            )
            advance(len(ids))
