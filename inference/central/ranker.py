"""The default method: four models that choose the central event and its mentions.

`salience` scores each candidate word alone. `links` grows a soft chain around each of the best few.
`membership` weighs the likely words by those chains, and the `reader` judges the likeliest again.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from eventkb.inference.central.evidence import Evidence
from eventkb.inference.central.features import Sketch, link_features, membership_features, salience_features
from eventkb.inference.central.reader import Reader, passage_of
from eventkb.inference.central.scorer import Scorer
from eventkb.inference.chains.parsing import Indexes
from eventkb.inference.encoder import Floats
from eventkb.inference.learning.network import Network

_ANCHORS = 8
_WEIGHED = 24  # candidates
_READ = 18
_LEAST_READ = 0.035
_READERS_SHARE = 0.6
_MEMBER = 0.25  # the least of a word's probability times the root of its link
_SURE = 0.9  # of the best candidate's probability


class Verdict(NamedTuple):
    """Rows of the evidence."""

    name: int
    members: Indexes  # the name among them
    membership: Floats  # for each candidate, the probability that it is a central mention

    @property
    def score(self) -> float:
        """The probability that the chain is the central event."""
        return float(self.membership.max())


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranker:
    """The trained stages."""

    salience: Scorer
    links: Scorer
    membership: Network
    reader: Reader

    def judge(self, evidence: Evidence) -> Verdict:
        """The central event among the candidates."""
        membership = weigh(self.membership, evidence, sketch_of(self.salience, self.links, evidence))
        rows = worth_reading(membership)
        read = self.reader.predict(passage_of(evidence, rows))
        membership[rows] += _READERS_SHARE * (read - membership[rows])
        return self.verdict(evidence, membership)

    def verdict(self, evidence: Evidence, membership: Floats) -> Verdict:
        """The likeliest word's chain. The weaker a word's link to it, the likelier that word must be.

        The chain's first sure mention names it, since an article introduces its event in full.
        """
        best = int(membership.argmax())
        likely = np.flatnonzero(membership >= min(_MEMBER, membership[best]))
        pairs = np.stack([np.full(len(likely), best), likely])
        both_ways = self.links.predict(link_features(evidence, pairs.ravel(), pairs[::-1].ravel()))
        links = both_ways.reshape(2, -1).mean(axis=0)
        members = likely[(membership[likely] * np.sqrt(links) >= _MEMBER) | (likely == best)]
        name = members[np.argmax(membership[members] >= _SURE * membership[best])]
        return Verdict(int(name), members, membership)


def sketch_of(salience_scorer: Scorer, link_scorer: Scorer, evidence: Evidence) -> Sketch:
    """The most salient candidates, and for each the probability that any other names the same event."""
    salience = salience_scorer.predict(salience_features(evidence))
    anchors, count = np.argsort(-salience, kind="stable")[:_ANCHORS], len(evidence)
    pairs = link_features(evidence, np.repeat(anchors, count), np.tile(np.arange(count), len(anchors)))
    links = link_scorer.predict(pairs).reshape(len(anchors), count)
    links[np.arange(len(anchors)), anchors] = 1
    return Sketch(salience, anchors, links)


def weigh(network: Network, evidence: Evidence, sketch: Sketch) -> Floats:
    """For each candidate, the probability that it is a central mention, before the reader has its say."""
    rows = worth_weighing(sketch)
    membership = np.minimum(sketch.membership, _LEAST_READ / 2)
    membership[rows] = network.predict(membership_features(evidence, sketch, rows))[:, 1]
    return membership


def worth_weighing(sketch: Sketch) -> Indexes:
    """The candidates that the third stage sees."""
    return np.argsort(-sketch.membership, kind="stable")[:_WEIGHED]


def worth_reading(membership: Floats) -> Indexes:
    """The candidates that the reader sees."""
    rows = np.argsort(-membership, kind="stable")[:_READ]
    return rows[membership[rows] >= min(_LEAST_READ, membership.max())]
