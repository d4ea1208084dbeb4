"""The published random walks over a document's mentions."""

from collections import defaultdict

from eventkb.documents import Choice, Document, Mention

_DAMPING = 0.85
_SETTLED = 0.01


def walk_scores(document: Document, *, all_relations: bool) -> dict[Mention, float]:
    """Each mention's score once the total change is below 0.01."""
    successors = _successors(document, all_relations)
    scores = {mention: 1.0 for chain in document.chains or () for mention in chain.mentions}
    while True:
        updated = dict.fromkeys(scores, 1 - _DAMPING)
        for source, targets in successors.items():
            for target in targets:
                updated[target] += _DAMPING * scores[source] / len(targets)
        change = sum(abs(updated[mention] - score) for mention, score in scores.items())
        scores = updated
        if change < _SETTLED:
            return scores


def by_walk(document: Document, *, all_relations: bool) -> list[Choice]:
    """The chain of the top mention; of equal ones, the earliest."""
    scores = walk_scores(document, all_relations=all_relations)
    choices = (
        Choice(number, mention, round(scores[mention], 9))
        for number, chain in enumerate(document.chains or ())
        for mention in chain.mentions
    )
    return sorted(choices, key=lambda c: (-c.score, c.mention.sentence, c.mention.start))[:1]


def _successors(document: Document, all_relations: bool) -> dict[Mention, set[Mention]]:
    chains = document.chains or ()
    successors = defaultdict(set)
    for chain in chains:
        first, *others = chain.mentions
        for mention in others:
            successors[mention].add(first)
            successors[first].add(mention)
    for child, parent in document.sub_chains:
        successors[chains[child].mentions[0]].add(chains[parent].mentions[0])
    if all_relations:
        for relation in document.relations:
            successors[relation.source].add(relation.target)
    return successors
