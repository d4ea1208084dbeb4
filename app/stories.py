"""Ties analysed news to the graph's events and to stories. Models load only when something is due."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from eventkb.batches import batches
from eventkb.inference.weights import Weights, fingerprint
from eventkb.parallel import parallel_map
from eventkb.progress import step
from eventkb.stories import KnownEvent

if TYPE_CHECKING:
    from eventkb import KnowledgeBase

Task = TypeVar("Task")
Result = TypeVar("Result")

_DOCUMENTS_PER_TASK = 50
_GROUPED_AT_ONCE = 200
_RULES = 2  # raise it with any change to keys, features or signatures, so that stored ones are made again


def infer_links(kb: "KnowledgeBase", *, workers: int | None = None, scheduler: str | None = None) -> int:
    """Link the chains of new documents, and of those that changed events concern. Returns their number."""

    def run(
        description: str,
        due: list[str],
        read: Callable[[list[str]], Task],
        work: Callable[[Task], Result],
        store: Callable[[Result], None],
    ) -> None:
        parts = list(batches(due, _DOCUMENTS_PER_TASK))
        with step(description, len(due)) as advance:
            results = parallel_map(work, map(read, parts), workers=workers, scheduler=scheduler)
            for result, ids in zip(results, parts, strict=True):
                store(result)
                advance(len(ids))

    scorers = Weights.links.in_use(kb.home)
    kb.index_events(_event_keys, fingerprint(scorers, Weights.stories.in_use(kb.home), revision=_RULES))
    if unsigned := kb.documents_due("sign"):
        from eventkb.inference.linking.tasks import sign_documents

        run("Reading names in the news", unsigned, kb.to_sign, sign_documents, kb.store_signatures)
    if due := kb.documents_due("link", "relink"):
        from eventkb.inference.linking.scorers import Scorers
        from eventkb.inference.linking.tasks import link_documents

        link = partial(link_documents, scorers=Scorers.load(scorers))
        run("Linking news to events", due, kb.to_link, link, kb.store_links)
    return len(due)


def infer_stories(kb: "KnowledgeBase") -> int:
    """Put linked documents that are new or changed into stories. Returns their number."""
    if due := kb.documents_due("group"):
        from eventkb.inference.linking.grouping import regroup
        from eventkb.inference.linking.likeness import Likeness

        group = partial(regroup, likeness=Likeness.load(Weights.stories.in_use(kb.home)))
        with step("Grouping stories", len(due)) as advance:
            for ids in batches(due, _GROUPED_AT_ONCE):
                kb.group_documents(ids, group)
                advance(len(ids))
    return len(due)


def _event_keys(event: KnownEvent) -> Iterable[str]:
    from eventkb.inference.linking.targets import Target

    return Target(event).keys()
