"""The inputs of the ranker's three stages. Word vectors come last in each row."""

from collections.abc import Collection

import numpy as np

from eventkb.inference.central import syntax
from eventkb.inference.central.evidence import Evidence, table
from eventkb.inference.chains.parsing import Indexes
from eventkb.inference.encoder import Floats, unit
from eventkb.inference.learning.network import Features


def salience_features(evidence: Evidence, without: Collection[str] = ()) -> Features:
    """One row a candidate. `without` leaves out named groups of evidence, for the ablation."""
    groups = evidence.columns | {"meaning": np.hstack([evidence.vectors, evidence.lemma_vectors])}
    values = np.hstack([columns for name, columns in groups.items() if name not in without])
    return Features(values, evidence.categories * ("meaning" not in without))


def link_features(evidence: Evidence, anchors: Indexes, others: Indexes) -> Features:
    """One row a pair of candidates: does the other word name the same event as the anchor?"""
    e = evidence
    distinct, row = np.unique(anchors, return_inverse=True)
    namesakes = (e.stems[:, None] == e.stems).astype(np.float32)
    # A word's namesakes speak for it too: "shot" in the headline is linked through "the shooting".
    family = unit(namesakes @ e.vectors)

    def likeness(first: Floats, second: Floats) -> Floats:
        products: Floats = (first[distinct] @ second.T)[row, others]
        return products

    sets = [(e.participants[a], e.participants[o]) for a, o in zip(anchors, others, strict=True)]
    shared, fewest, own = np.array([(len(a & o), min(len(a), len(o)), len(o)) for a, o in sets]).T
    same_stem, apart = namesakes[anchors, others], e.sentences[others] - e.sentences[anchors]
    comparisons = [
        e.lemmas[anchors] == e.lemmas[others],
        same_stem,
        *(likeness(v, v) for v in (e.lemma_vectors, e.vectors, family, e.participant_vectors)),
        np.maximum(likeness(e.lemma_vectors, e.lemma_vectors) - 0.5, 0),
        likeness(family, e.vectors),
        likeness(e.participant_vectors, e.vectors),
        likeness(e.vectors, e.participant_vectors),
        e.sentence_likeness[anchors, others] * (apart != 0),
        np.minimum(shared, 4),
        shared / np.maximum(fewest, 1),
        np.minimum(own - shared, 6),
        np.minimum(own - shared, 6) * same_stem,
        apart == 0,
        (apart == 0) * same_stem,
        others < anchors,
        np.log1p(np.minimum(np.abs(apart), 30)),
        *(e.governors[others] == e.heads[anchors, None]).T,
        *(e.governors[anchors] == e.heads[others, None]).T,
    ]
    lemmas = e.lemmas[anchors], e.lemmas[others]
    crossed = np.stack([lemmas[0], lemmas[0] + lemmas[1], lemmas[1] * same_stem.astype(int)], axis=1)
    placed = np.hstack([e.columns["position"], e.columns["grammar"]])
    return Features(
        table(comparisons),
        np.hstack([e.categories[others], crossed]),
        ((placed, anchors), (np.hstack([*e.columns.values(), e.vectors]), others)),
    )


def naming_features(evidence: Evidence, salience: Floats, anchors: Indexes, links: Floats) -> Features:
    """One row an anchor, described by its soft chain. `links` is anchors by candidates."""
    e = evidence
    share = salience / salience.sum()
    odds = np.log(salience + 1e-4) - np.log(1 - salience + 1e-4)
    others = links * (anchors[:, None] != np.arange(len(e)))
    weighted = others * salience
    size = np.log1p(others.sum(axis=1))
    places = e.sentences < e.lead, e.sentences == e.lead, e.sentences > e.lead, e.grammar[:, syntax.MAIN]
    columns = [
        salience[anchors],
        odds[anchors],
        odds[anchors] - odds.max(),
        size,
        size - size.max(),
        links @ share,
        np.log(links @ share + 0.01),
        weighted.sum(axis=1) / (others.sum(axis=1) + 0.3),
        np.log1p((others * (np.arange(len(e)) < anchors[:, None])).sum(axis=1)),
        np.where(others > 0.5, np.abs(e.sentences - e.sentences[anchors, None]), 0).max(axis=1).clip(0, 20),
        *((scores * place).max(axis=1) for scores in (others, weighted) for place in places),
    ]
    values = [table(columns), e.columns["position"][anchors], e.grammar[anchors, : syntax.CLAUSE]]
    return Features(np.hstack(values), np.zeros((len(anchors), 1), np.int64))
