"""News from files into the graph, and from there to central events, linked events and stories."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from eventkb.app.stories import infer_links, infer_stories
from eventkb.batches import batches
from eventkb.errors import InputError
from eventkb.inference.central.methods import Method
from eventkb.inference.weights import news_version
from eventkb.ingest.news import Columns, Paths, read_arrivals
from eventkb.progress import log, step

if TYPE_CHECKING:
    from eventkb import KnowledgeBase

_DOCUMENTS_PER_BATCH = 50
_FAULTS_SHOWN = 50


@dataclass(frozen=True, slots=True)
class IngestReport:
    """How many documents were stored, and how many files or rows could not be read."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    failed: int = 0

    def __str__(self) -> str:
        stored = f"Documents: {self.added:,} added, {self.replaced:,} replaced, {self.unchanged:,} unchanged."
        return f"{stored} {self.failed:,} file(s) or row(s) could not be read." if self.failed else stored


class NewsCounts(NamedTuple):
    """How many documents each step of `infer_news` took."""

    central: int
    links: int
    stories: int

    def __str__(self) -> str:
        steps = f"central events {self.central:,}, links {self.links:,}, stories {self.stories:,}"
        return f"Documents brought up to date: {steps}."


def ingest_news(
    kb: "KnowledgeBase", paths: Paths, *, columns: Columns | None = None, replace: bool = False
) -> IngestReport:
    """Store the documents in files and folders. What cannot be read is logged, and the rest goes on.

    With `replace`, a document overwrites the one with its id even if the two are different articles.
    """
    failed = 0

    def report(error: InputError) -> None:
        nonlocal failed
        failed += 1
        if failed <= _FAULTS_SHOWN:
            log.warning(error)

    with step("Reading news"):
        outcomes = kb.merge_documents(
            read_arrivals(paths, columns=columns, on_error=report), trust_ids=replace
        )
    return IngestReport(**outcomes, failed=failed)


def infer_news(
    kb: "KnowledgeBase",
    *,
    method: Method | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> NewsCounts:
    """Bring central events, links to events and stories up to date."""
    central = infer_central(kb, method=method, workers=workers, scheduler=scheduler)
    return NewsCounts(central, infer_links(kb, workers=workers, scheduler=scheduler), infer_stories(kb))


def remove_news(kb: "KnowledgeBase", ids: Iterable[str]) -> None:
    """Delete documents, and mend the stories that held them."""
    kb.remove_documents(ids)
    infer_stories(kb)


def infer_central(
    kb: "KnowledgeBase",
    *,
    method: Method | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> int:
    """Analyse the documents that are new, changed or older than the models, and return their number.

    A `method` is applied to every document; without one, earlier choices stand.
    """
    version = news_version(kb.home)
    due = kb.unanalysed(version)
    others = kb.chosen_otherwise(method) if method else {}
    if method == Method.default:
        due |= others  # the default method needs the parse, which is not stored
    if due:
        _analyse(kb, due, version, workers, scheduler)
    if method and method != Method.default:
        return len(due.keys() | _choose_again(kb, list(due | others), method))
    return len(due)


def _analyse(
    kb: "KnowledgeBase", digests: dict[str, str], version: str, workers: int | None, scheduler: str | None
) -> None:
    from eventkb.inference.central.pipeline import analyse_news

    documents = (
        document
        for ids in batches(digests, _DOCUMENTS_PER_BATCH)
        for document in kb.documents(ids, predicted=False)
    )
    with step("Finding central events", len(digests)) as advance:
        for batch in batches(
            analyse_news(documents, home=kb.home, workers=workers, scheduler=scheduler), _DOCUMENTS_PER_BATCH
        ):
            kb.store_analyses(batch, digests=digests, analysis=version, method=Method.default)
            advance(len(batch))


def _choose_again(kb: "KnowledgeBase", ids: list[str], method: Method) -> list[str]:
    from eventkb.app.central import choose

    chosen = []
    with step(f"Choosing by {method}", len(ids)) as advance:
        for batch in batches(ids, _DOCUMENTS_PER_BATCH):
            documents = [
                document
                for document in kb.documents(batch)
                if document.chains is not None and (document.relations or method != Method.walk_all)
            ]
            if documents:
                choices = zip(documents, choose(kb, documents, method), strict=True)
                kb.set_central({document.id: found for document, found in choices}, method=method)
            chosen += [document.id for document in documents]
            advance(len(batch))
    if method == Method.walk_all and len(chosen) < len(ids):
        log.warning(
            f"The method {method} needs annotated temporal or causal relations. "
            f"{len(ids) - len(chosen):,} document(s) have none, and keep their central event."
        )
    return chosen
