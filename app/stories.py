"""Ties analysed news to the graph's events and to stories. Models load only when something is due."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from eventkb.batches import batches
from eventkb.inference.weights import Weights, fingerprint
from eventkb.progress import step
from eventkb.stories import KnownEvent

if TYPE_CHECKING:
    from eventkb import KnowledgeBase

_DOCUMENTS_PER_BATCH = 200
_RULES = 2  # raise it with any change to keys, features or signatures, so that stored ones are made again


def infer_links(kb: "KnowledgeBase") -> int:
    """Link the chains of new documents, and of those that changed events concern. Returns their number."""
    scorers = Weights.links.in_use(kb.home)
    kb.index_events(_event_keys, fingerprint(scorers, Weights.stories.in_use(kb.home), revision=_RULES))
    due = kb.documents_due("link", "relink")
    if due:
        from eventkb.inference.linking.linker import link_documents
        from eventkb.inference.linking.scorers import Scorers

        link = partial(link_documents, scorers=Scorers.load(scorers))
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

        group = partial(regroup, likeness=Likeness.load(Weights.stories.in_use(kb.home)))
        for ids in _batches("Grouping stories", due):
            kb.group_documents(ids, group)
    return len(due)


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
