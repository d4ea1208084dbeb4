"""The inputs of the ranker's first three stages. Word vectors come last in each row."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np
from scipy.special import logit

from eventkb.inference.central import syntax
from eventkb.inference.central.evidence import Evidence, table
from eventkb.inference.chains.parsing import Indexes
from eventkb.inference.encoder import Floats, unit
from eventkb.inference.learning.network import Features


class Sketch(NamedTuple):
    """What the first two stages make of an article."""

    salience: Floats  # one a candidate
    anchors: Indexes  # the most salient candidates, the best first
    links: Floats  # anchors by candidates

    @property
    def shares(self) -> Floats:
        """For each anchor, the probability that its chain is central. Anchors of one chain divide it."""
        weights = (self.salience[self.anchors] + 1e-6) ** 2 / self.links[:, self.anchors].sum(axis=1)
        shares: Floats = weights / weights.sum()
        return shares

    @property
    def membership(self) -> Floats:
        """For each candidate, a first estimate of the probability that it is a central mention."""
        membership: Floats = 0.7 * self.shares @ self.links + 0.3 * self.salience
        return membership


def salience_features(evidence: Evidence, without: Collection[str] = ()) -> Features:
    """One row a candidate. `without` leaves out named groups of evidence, for the ablation."""
    groups = evidence.columns | {"meaning": np.hstack([evidence.vectors, evidence.lemma_vectors])}
    values = np.hstack([columns for name, columns in groups.items() if name not in without])
    return Features(values, evidence.categories * ("meaning" not in without))


def link_features(evidence: Evidence, anchors: Indexes, others: Indexes) -> Features:
    """One row a pair of candidates: does the other word name the same event as the anchor?"""
    e = evidence
    distinct, row = np.unique(anchors, return_inverse=True)
    namesakes = e.namesakes.astype(np.float32)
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
        *(matrix[anchors, others] for matrix in (e.kinship.synonyms, e.kinship.covers, e.kinship.covers.T)),
        e.kinship.synonyms[anchors, others] * (1 - same_stem),
        e.kinship.covers[others, anchors] * e.grammar[others, syntax.DEFINITE],
        *(likeness(v, v) for v in (unit(e.kinship.groups), unit(e.kinship.families))),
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


def membership_features(evidence: Evidence, sketch: Sketch, rows: Indexes) -> Features:
    """One row for each of these candidates, described by its ties to the likely central mentions."""
    columns = [*_estimates(sketch, rows), *_company(evidence, sketch.membership, rows)]
    values = np.hstack([table(columns), evidence.columns["position"][rows], evidence.grammar[rows]])
    return Features(values, np.zeros((len(rows), 1), np.int64))


def _estimates(sketch: Sketch, rows: Indexes) -> list[np.ndarray]:
    salience, anchors, links = sketch
    votes = links[0, anchors] * sketch.shares
    chances = [salience, sketch.shares @ links, votes @ links / votes.sum(), links[0], links.max(axis=0)]
    membership = sketch.membership
    return [
        *(chance[rows] for chance in chances),
        *(logit(0.01 + 0.98 * chance[rows]) for chance in chances),
        membership[rows] - membership.max(),
        np.log1p((membership[rows, None] < membership).sum(axis=1)),
        np.full(len(rows), salience.max()),
        np.full(len(rows), np.log(membership.sum() + 0.01)),
    ]


def _company(e: Evidence, membership: Floats, rows: Indexes) -> list[np.ndarray]:
    """How likely the words are that a word is tied to, and how like the likely words it is."""
    place = np.arange(len(e))
    other, earlier = rows[:, None] != place, rows[:, None] > place
    namesakes, synonyms, covers = e.namesakes[rows], e.kinship.synonyms[rows], e.kinship.covers[rows]
    apart = e.sentences[rows, None] - e.sentences
    governs = (e.governors[rows, :1] == e.heads) | (e.heads[rows, None] == e.governors[:, 0])
    columns = [np.log1p(earlier @ membership)]
    for tie in (
        namesakes,
        namesakes & earlier,
        namesakes & (apart == 0),
        synonyms & ~namesakes,
        covers,
        governs,
        apart == 0,
        apart == 1,
        (apart == 0) & earlier,
    ):
        tied = tie & other
        mass = tied @ membership
        columns += [(tied * membership).max(axis=1), np.log1p(mass), (mass + 0.1) / (tied.sum(axis=1) + 0.5)]

    weights = other * membership**2
    weights /= weights.sum(axis=1, keepdims=True) + 1e-6
    tags = np.array([e.parse.tokens[head].tag_ for head in e.heads])
    plural, singular = np.isin(tags, ("NNS", "NNPS")), np.isin(tags, ("NN", "NNP"))
    vectors = e.lemma_vectors, e.vectors, unit(e.kinship.groups), unit(e.kinship.families)
    likenesses = [
        *(v[rows] @ v.T for v in vectors),
        e.sentence_likeness[rows],
        namesakes | synonyms,
        covers,
        covers * e.grammar[rows, syntax.DEFINITE, None],
        *(own[rows, None] & theirs for own in (plural, singular) for theirs in (plural, singular)),
    ]
    return [*columns, *((weights * likeness).sum(axis=1) for likeness in likenesses)]
