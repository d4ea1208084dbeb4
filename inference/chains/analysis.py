"""From a document to its chains, keeping what later models need so that nothing is parsed twice."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from eventkb.documents import Chain, Document, Mention
from eventkb.inference.chains import coreference, pairs, realis, subevents, triggers
from eventkb.inference.chains.models import Models, load_models
from eventkb.inference.chains.parsing import Indexes, Parse, parse
from eventkb.inference.encoder import Floats


@dataclass(frozen=True, slots=True, kw_only=True)
class Analysis:
    """A document with chains, and the evidence behind them."""

    document: Document
    parse: Parse
    triggers: Floats  # for each token, the probability that it heads a mention
    mentions: tuple[Mention, ...]  # in reading order
    heads: Indexes  # each mention's token
    chain_of: Indexes  # each mention's chain
    coreference: csr_array  # mention x mention; in a long document, far pairs are absent


class Compared(NamedTuple):
    """What the models say of pairs of mentions."""

    mentions: pairs.Pairs
    coreference: csr_array
    parts: Floats  # one row a pair: the probability of each sub-event class

    def sub_chains(self, chain_of: Indexes) -> tuple[tuple[int, int], ...]:
        """The (child, parent) links between these chains."""
        return subevents.link(chain_of[self.mentions.earlier], chain_of[self.mentions.later], self.parts)


def analyse(
    documents: Iterable[Document], *, complete: bool = False, models: Models | None = None
) -> Iterator[Analysis]:
    """Find each document's chains, lazily and in order.

    A document that has chains keeps them. With `complete`, it gains the realis and sub-events that it lacks.
    """
    for parsed in parse(documents):
        yield analyse_parse(parsed, models or load_models(), complete=complete)


def analyse_parse(parsed: Parse, models: Models, *, complete: bool = False) -> Analysis:
    """As `analyse`, for a document that is already parsed."""
    document = parsed.document
    trigger_scores = triggers.probabilities(parsed, models.triggers)
    if document.chains is None:
        heads = triggers.select(parsed, trigger_scores)
        mentions = [parsed.mention(head) for head in heads.tolist()]
    else:
        mentions, chain_of = in_reading_order(document.chains)
        heads = parsed.heads(mentions)

    compared = compare(parsed, heads, models)
    if document.chains is None:
        chain_of = coreference.chains(parsed, heads, compared.coreference)
        document = replace(document, chains=_chains(parsed, mentions, heads, chain_of))
        complete = True
    if complete and document.chains:
        marks = realis.of_chains(models.realis.predict(realis.features(parsed, heads)), chain_of)
        chains = (replace(c, realis=c.realis or mark) for c, mark in zip(document.chains, marks, strict=True))
        links = document.sub_chains or compared.sub_chains(chain_of)
        document = replace(document, chains=tuple(chains), sub_chains=links)
    return Analysis(
        document=document,
        parse=parsed,
        triggers=trigger_scores,
        mentions=tuple(mentions),
        heads=heads,
        chain_of=chain_of,
        coreference=compared.coreference,
    )


def in_reading_order(chains: Sequence[Chain]) -> tuple[list[Mention], Indexes]:
    """The mentions of all chains, and the chain of each."""
    found = [(mention, number) for number, chain in enumerate(chains) for mention in chain.mentions]
    found.sort(key=lambda entry: entry[0].place())
    return [mention for mention, _ in found], np.array([number for _, number in found], np.intp)


def compare(parsed: Parse, heads: Indexes, models: Models) -> Compared:
    """Score the pairs of mentions with these heads, which are in reading order."""
    blocks = [(heads[:0], heads[:0], np.zeros(0, np.float32), np.zeros((0, 3), np.float32))]
    if len(heads) > 1:
        mentions = pairs.Mentions(parsed, heads)
        for block in pairs.pairs_to_compare(mentions):
            features = pairs.features(mentions, block)
            floor = np.float32(coreference.REFERRING) * pairs.refers_back(mentions, block)
            likely = np.maximum(models.coreference.predict(features)[:, 1], floor)
            blocks.append((*block, likely, models.subevents.predict(features)))
    earlier, later, same, parts = map(np.concatenate, zip(*blocks, strict=True))
    compared = pairs.Pairs(earlier, later)
    return Compared(compared, pairs.symmetric(compared, same, len(heads)), parts)


def _chains(parsed: Parse, mentions: list[Mention], heads: Indexes, chain_of: Indexes) -> tuple[Chain, ...]:
    groups: dict[int, list[int]] = {}
    for index, chain in enumerate(chain_of.tolist()):
        groups.setdefault(chain, []).append(index)
    chains = []
    for group in groups.values():
        # A noun names an event best: "protest" rather than "marched".
        named = next((index for index in group if parsed.tokens[heads[index]].pos_ == "NOUN"), group[0])
        chains.append(Chain(mentions=tuple(mentions[index] for index in group), name=mentions[named].text))
    return tuple(chains)
