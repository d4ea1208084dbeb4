"""The default method: three small models that choose the central event and its mentions.

`salience` scores each candidate word alone. `links` grows a soft chain around each of the best few, and
`naming` chooses among those by the whole chain.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from eventkb.inference.central.evidence import Evidence
from eventkb.inference.central.features import link_features, naming_features, salience_features
from eventkb.inference.central.scorer import Scorer
from eventkb.inference.chains.parsing import Indexes
from eventkb.inference.encoder import Floats
from eventkb.inference.learning.network import Network

_ANCHORS = 8
_MEMBER = 0.35
_SURE_MEMBER = 0.6


class Verdict(NamedTuple):
    """Rows of the evidence."""

    name: int
    members: Indexes  # the name among them
    score: float  # the probability that the chain is the central event


@dataclass(frozen=True, slots=True, kw_only=True)
class Ranker:
    """The trained stages."""

    salience: Scorer
    links: Scorer
    naming: Network

    def judge(self, evidence: Evidence, eligible: Indexes | None = None) -> Verdict:
        """Choose among the `eligible` candidates; by default among all."""
        salience = self.salience.predict(salience_features(evidence))
        anchors = best_anchors(salience, eligible)
        links = soft_chains(self.links, evidence, anchors)
        scores = self.naming.predict(naming_features(evidence, salience, anchors, links))[:, 1]
        found = verdict(anchors, links, scores)
        return found if eligible is None else found._replace(name=int(anchors[scores.argmax()]))


def best_anchors(salience: Floats, eligible: Indexes | None = None) -> Indexes:
    """The most salient few candidates."""
    rows = np.arange(len(salience)) if eligible is None else eligible
    return rows[np.argsort(-salience[rows], kind="stable")[:_ANCHORS]]


def soft_chains(scorer: Scorer, evidence: Evidence, anchors: Indexes) -> Floats:
    """For each anchor, the probability that each candidate names the same event."""
    count = len(evidence)
    pairs = link_features(evidence, np.repeat(anchors, count), np.tile(np.arange(count), len(anchors)))
    links = scorer.predict(pairs).reshape(len(anchors), count)
    links[np.arange(len(anchors)), anchors] = 1
    return links


def verdict(anchors: Indexes, links: Floats, scores: Floats) -> Verdict:
    """The best anchor and its chain. The anchors that corefer with it have a say in the members.

    The chain's first sure mention names it, since an article introduces its event in full.
    """
    best = int(scores.argmax())
    votes = links[best, anchors] * scores
    membership = votes @ links / votes.sum()
    name = int(np.argmax(links[best] >= _SURE_MEMBER))
    membership[[name, anchors[best]]] = 1
    return Verdict(name, np.flatnonzero(membership >= _MEMBER), float(scores[best]))
