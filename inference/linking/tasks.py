"""What a worker does with some documents. It needs no database, and gives back rows to store."""

from collections import defaultdict
from functools import lru_cache

from eventkb.database import Row
from eventkb.inference.linking.linker import Linker
from eventkb.inference.linking.scorers import Scorers
from eventkb.inference.linking.signatures import sign
from eventkb.inference.linking.targets import Target
from eventkb.store.links import Candidates, Waiting
from eventkb.stories import Linked

_target = lru_cache(5000)(Target)  # a batch meets many events of the last one


def sign_documents(documents: list[Waiting]) -> list[Row]:
    linkers = (Linker(one.document, one.central) for one in documents)
    return [
        one.signed(*sign(linker.passages, one.central), linker.keys)
        for one, linker in zip(documents, linkers, strict=True)
    ]


def link_documents(task: tuple[list[Waiting], Candidates], scorers: Scorers) -> list[Row]:
    documents, candidates = task
    if not candidates.events:
        return [one.linked(Linked([])) for one in documents]
    linkers = [Linker(one.document, one.central) for one in documents]
    index = defaultdict(list)
    for event, keys in candidates.under(set().union(*(linker.keys for linker in linkers))):
        target = _target(event)
        for key in keys:
            index[key].append(target)
    return [one.linked(linker.link(index, scorers)) for one, linker in zip(documents, linkers, strict=True)]
