"""The central events of stored documents and of files, by any method. The knowledge base is only read."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

from eventkb.batches import batches
from eventkb.documents import CentralEvents, ChainRanks, Choice, Document
from eventkb.errors import InputError, NotFoundError
from eventkb.inference.central.methods import NEEDS_RANKS, Method
from eventkb.inference.weights import Weights
from eventkb.progress import log

if TYPE_CHECKING:
    from eventkb import KnowledgeBase
    from eventkb.ingest.news import Columns

_DOCUMENTS_PER_BATCH = 50
_STORED_PER_BATCH = 500  # larger, since workers start anew for each batch that has unanalysed documents


@dataclass(frozen=True, slots=True, kw_only=True)
class Finding:
    """What a method chose in an analysed document."""

    document: Document
    method: str
    choices: Sequence[Choice]  # none without an event; several where a published method ties
    ranks: Sequence[ChainRanks] = ()

    def row(self) -> dict[str, Any]:
        """The first choice as plain values."""
        place = dict.fromkeys(["field", "start", "end"])
        if not self.choices or not self.document.chains:
            return {"id": self.document.id, "event": None, **place, "mentions": []}
        chain, name, _ = self.choices[0]
        mentions = self.document.chains[chain].mentions
        named, *all_ = ({key: getattr(mention, key) for key in place} for mention in (name, *mentions))
        return {"id": self.document.id, "event": name.text, **named, "mentions": all_}


def find_central(
    kb: "KnowledgeBase",
    sources: Sequence[str | Path] = (),
    *,
    method: Method | None = None,
    ranks: bool = False,
    columns: "Columns | None" = None,
    on_error: Callable[[InputError], None] | None = None,
    workers: int | None = None,
) -> Iterator[Finding]:
    """One finding for each document of the sources: files, folders or ids. No source means every stored one.

    Without a `method`, a stored choice is shown as it is. `ranks` adds the ranks of every chain.
    """
    if not sources:
        yield from _of_stored(kb, kb.document_ids(), method, ranks, workers)
    for are_paths, group in groupby(sources, _is_path):
        if are_paths:
            from eventkb.ingest.news import read_documents

            documents = read_documents(list(group), columns=columns, on_error=on_error)
            yield from central_of(kb, documents, method=method, ranks=ranks, workers=workers)
        else:
            yield from _of_stored(kb, [_known_id(kb, str(id)) for id in group], method, ranks, workers)


def central_of(
    kb: "KnowledgeBase",
    documents: Iterable[Document],
    *,
    method: Method | None = None,
    ranks: bool = False,
    workers: int | None = None,
) -> Iterator[Finding]:
    """One finding for each raw or annotated document, in order. The database serves only for ranks."""
    from eventkb.inference.central.pipeline import analyse_news

    method = method or Method.default
    for batch in batches(analyse_news(documents, home=kb.home, workers=workers), _DOCUMENTS_PER_BATCH):
        analysed = [document for document, _ in batch]
        ranked = passing_ranks(kb, analysed) if ranks or method in NEEDS_RANKS else [[] for _ in batch]
        defaults = [[choice] if choice else [] for _, choice in batch]
        chosen = defaults if method is Method.default else _apply(kb, method, analysed, ranked)
        for document, choices, rows in zip(analysed, chosen, ranked, strict=True):
            yield Finding(document=document, method=method, choices=choices, ranks=rows)


def choose(kb: "KnowledgeBase", documents: Sequence[Document], method: Method) -> list[list[Choice]]:
    """A published method's choices in documents that are stored with their chains."""
    ranks = kb.chain_ranks(document.id for document in documents) if method in NEEDS_RANKS else {}
    return _apply(kb, method, documents, [ranks.get(document.id, []) for document in documents])


def passing_ranks(kb: "KnowledgeBase", documents: Sequence[Document]) -> list[list[ChainRanks]]:
    """The ranks of analysed documents that are not stored, from a transaction that is rolled back."""
    ranks: list[list[ChainRanks]] = []
    for batch in batches(documents, _DOCUMENTS_PER_BATCH):
        # Ids of their own keep two documents with one id apart, and keep stored documents out of it.
        copies = [replace(document, id=f"\0{number}") for number, document in enumerate(batch)]
        with kb.scratch() as scratch:
            scratch.add_documents(copies)
            ranks += scratch.chain_ranks(copy.id for copy in copies).values()
    return ranks


def _apply(
    kb: "KnowledgeBase", method: Method, documents: Sequence[Document], ranks: Sequence[Sequence[ChainRanks]]
) -> list[list[Choice]]:
    from eventkb.inference.central.model import load_model
    from eventkb.inference.central.published import apply_method

    if method is Method.walk_all and (lacking := [d.id for d in documents if not d.relations]):
        message = (
            f"The method {method} needs annotated temporal or causal relations, such as EventStoryLine's, "
            f"and {lacking[0]} has none."
        )
        if len(lacking) == len(documents):
            raise InputError(f"{message} Use --method {Method.walk}.")
        log.warning(message)
    regressions = load_model(Weights.central.in_use(kb.home)).regressions
    return [apply_method(method, *pair, regressions) for pair in zip(documents, ranks, strict=True)]


def _of_stored(
    kb: "KnowledgeBase", ids: Iterable[str], method: Method | None, ranks: bool, workers: int | None
) -> Iterator[Finding]:
    for batch in batches(ids, _STORED_PER_BATCH):
        documents = {document.id: document for document in kb.documents(batch)}
        ranked = kb.chain_ranks(documents) if ranks else {}
        stored = kb.central_events(documents)
        chosen = {id: found for id, found in stored.items() if method in (None, found.method)}
        if method and method is not Method.default:
            rest = [d for d in documents.values() if d.id not in chosen and d.chains is not None]
            chosen |= {
                d.id: CentralEvents(method, c) for d, c in zip(rest, choose(kb, rest, method), strict=True)
            }
        findings = {
            id: Finding(document=documents[id], method=by, choices=choices, ranks=ranked.get(id, ()))
            for id, (by, choices) in chosen.items()
        }
        if waiting := kb.documents(documents.keys() - chosen.keys(), predicted=False):
            fresh = central_of(kb, waiting, method=method, ranks=ranks, workers=workers)
            findings |= {finding.document.id: finding for finding in fresh}
        yield from (findings[id] for id in batch if id in findings)


def _is_path(source: str | Path) -> bool:
    # Unlike `Path.exists`, this is False for an id that is too long to be a file name.
    return isinstance(source, Path) or source == "-" or os.path.exists(source)  # noqa: PTH110


def _known_id(kb: "KnowledgeBase", id: str) -> str:
    try:
        return kb.document(id).id
    except NotFoundError as error:
        raise NotFoundError(
            f"{id!r} is neither a file nor the id of a document.", error.suggestions
        ) from error
