"""From raw news to chains and the default method's central event. No database is involved."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from eventkb.batches import batches
from eventkb.documents import Choice, Document, Mention
from eventkb.errors import EventKBError
from eventkb.folders import home_folder
from eventkb.inference.central.evidence import MOST_CANDIDATES, Evidence, likely_heads
from eventkb.inference.central.model import load_model
from eventkb.inference.central.published import LONGEST_NAME
from eventkb.inference.central.ranker import Ranker
from eventkb.inference.central.regroup import overlap, with_central_chain
from eventkb.inference.chains import Analysis, analyse
from eventkb.inference.chains.models import load_models
from eventkb.inference.chains.names import Name, differ, event_name
from eventkb.inference.chains.parsing import Parse
from eventkb.inference.weights import Weights, news_version
from eventkb.parallel import parallel_map

_DOCUMENTS_PER_TASK = 8

Analysed = tuple[Document, Choice | None]


def analyse_news(
    documents: Iterable[Document],
    *,
    home: Path | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Iterator[Analysed]:
    """Each document with its chains and its central event, lazily and in order, on every core.

    A document that has chains keeps them. The choice is None when the document mentions no event.
    The models are those of `home`.
    """
    tasks = batches(documents, _DOCUMENTS_PER_TASK)
    work = partial(_analyse, home or home_folder(), news_version(home))
    for results in parallel_map(work, tasks, workers=workers, scheduler=scheduler):
        yield from results


def choose_and_regroup(analysis: Analysis, ranker: Ranker) -> Analysed:
    """The central event of a raw document, whose chain the ranker decides anew."""
    parse = analysis.parse
    candidates = likely_heads(parse, analysis.triggers)
    if not (analysis.mentions and len(candidates)):
        return analysis.document, None
    evidence = Evidence(parse, analysis.triggers, candidates)
    verdict = ranker.judge(evidence)
    first = int(evidence.heads[verdict.name])
    name = parse.mention(first)
    heads = evidence.heads[verdict.members]
    taken = analysis.chain_of[np.isin(analysis.heads, heads)]
    if len(evidence) == MOST_CANDIDATES and len(taken):
        # Past the part that the ranker read, the chain goes on as coreference found it.
        later = (analysis.chain_of == np.bincount(taken).argmax()) & (analysis.heads > evidence.heads[-1])
        heads = np.concatenate([heads, analysis.heads[later]])
    members = _distinct(name, map(parse.mention, _of_one_name(parse, [first, *heads.tolist()])))
    document, chain = with_central_chain(analysis.document, members, name.text)
    return document, Choice(chain, name, verdict.score)


def choose_among_given(analysis: Analysis, ranker: Ranker) -> Analysed:
    """Of an annotated document's own chains, the one that is expected to hold most central mentions."""
    if not analysis.mentions:
        return analysis.document, None
    given = analysis.heads[:MOST_CANDIDATES]
    heads = np.union1d(likely_heads(analysis.parse, analysis.triggers), given)
    membership = ranker.judge(Evidence(analysis.parse, analysis.triggers, heads)).membership
    chances, chain_of = membership[np.searchsorted(heads, given)], analysis.chain_of[: len(given)]
    chain = np.bincount(chain_of, chances).argmax()
    best = int(np.argmax(np.where(chain_of == chain, chances, -1)))
    names = [analysis.mentions[index] for index in (best, *np.flatnonzero(analysis.chain_of == chain))]
    name = next((mention for mention in names if len(mention.text.split()) <= LONGEST_NAME), names[0])
    return analysis.document, Choice(int(chain), name, float(chances[best]))


def _analyse(home: Path, version: str, documents: Sequence[Document]) -> list[Analysed]:
    if news_version(home) != version:
        raise EventKBError(
            "A worker has other models than this command. On a cluster, every machine needs the same version "
            f"of eventkb, and a copy of any own models in {Weights.central.own(home).parent}."
        )
    ranker = load_model(Weights.central.in_use(home)).ranker
    analyses = analyse(documents, models=load_models(Weights.chains.in_use(home)))
    return [
        (choose_and_regroup if document.chains is None else choose_among_given)(analysis, ranker)
        for document, analysis in zip(documents, analyses, strict=True)
    ]


def _of_one_name(parse: Parse, heads: Iterable[int]) -> Iterator[int]:
    """The ranker goes by meaning, so it would join the Battle of Midway to the Battle of the Coral Sea."""
    known: Name = frozenset()
    for head in heads:
        name = event_name(parse, head) or frozenset()
        if not differ(known, name):
            known |= name
            yield head


def _distinct(name: Mention, mentions: Iterable[Mention]) -> list[Mention]:
    """The name, and of mentions in reading order those that overlap neither it nor the one before."""
    distinct = [name]
    for mention in mentions:
        if not (overlap(mention, name) or overlap(mention, distinct[-1])):
            distinct.append(mention)
    return distinct
