"""Applies any of the published methods to one analysed document."""

from collections.abc import Sequence

from eventkb.documents import Chain, ChainRanks, Choice, Document, Mention
from eventkb.inference.central import heuristics, rules
from eventkb.inference.central.methods import Method
from eventkb.inference.central.regression import Regressions, one_hot
from eventkb.inference.central.walks import by_walk

LONGEST_NAME = 3  # words

_RULES = {
    Method.coreference: rules.by_coreference,
    Method.subevent: rules.by_subevents,
    Method.realis: rules.by_realis,
}


def apply_method(
    method: Method, document: Document, ranks: Sequence[ChainRanks], regressions: Regressions
) -> list[Choice]:
    """The chains that a method returns, in reading order: rules and regressions may return several."""
    chains = document.chains
    if not chains:
        return []
    match method:
        case Method.coreference | Method.subevent | Method.realis:
            return [
                Choice(number, naming_mention(chains[number]), 1.0)
                for number in _RULES[method](chains, ranks)
            ]
        case Method.linear | Method.svr:
            predict = regressions.linear if method is Method.linear else regressions.svr
            scores = predict(one_hot(chains, ranks)).round(9)
            return [
                Choice(row.chain, naming_mention(chains[row.chain]), float(score))
                for row, score in zip(ranks, scores, strict=True)
                if score == scores.max()
            ]
        case Method.headline:
            return heuristics.root_event(document, "title")
        case Method.first_root:
            return heuristics.root_event(document, "text")
        case Method.first_event:
            return heuristics.first_event(document)
        case Method.walk:
            return by_walk(document, all_relations=False)
        case Method.walk_all:
            return by_walk(document, all_relations=True) if document.relations else []
    raise ValueError(f"{method} is not a published method.")


def naming_mention(chain: Chain) -> Mention:
    """The first mention that is short enough to serve as a name."""
    return min(chain.mentions, key=lambda mention: max(len(mention.text.split()), LONGEST_NAME))
