"""The ranker's last stage: a tuned MiniLM reads an article's opening beside its likeliest event words.

The other stages see each sentence encoded alone. This one sees the words side by side, and reads only
a part of the article, so it is cheap.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from eventkb.inference.central.evidence import Evidence
from eventkb.inference.chains.parsing import Indexes
from eventkb.inference.encoder import END, START, Floats, open_network, word_pieces

_OPENING = 70  # tokens of the headline and the lead
_AROUND = 10  # tokens on each side of a candidate
_PIECES = 4  # of one token


class Passage(NamedTuple):
    """The inputs of the network, under their names."""

    pieces: NDArray[np.int64]
    parts: NDArray[np.int64]  # for each piece, 0 in the opening and 1 after it
    places: NDArray[np.int64]  # each candidate's first piece


class Reader:
    """A network in 8-bit ONNX, which `tuning` makes."""

    def __init__(self, network: bytes) -> None:
        self.network = network
        try:
            self._session = open_network(network)
        except Exception as error:  # ONNX Runtime's errors share no narrower base
            raise ValueError(error) from error

    def predict(self, passage: Passage) -> Floats:
        """For each candidate, the probability that it is a central mention."""
        probabilities: Floats = expit(self._session.run(None, passage._asdict())[0])
        return probabilities


def passage_of(evidence: Evidence, rows: Indexes) -> Passage:
    """The headline, the lead and the words around these candidates, with a separator at each gap."""
    sentences, heads = evidence.parse.sentences, evidence.heads[rows]
    opening = np.flatnonzero((sentences == 0) | (sentences == evidence.lead))
    around = np.clip(heads[:, None] + np.arange(-_AROUND, _AROUND + 1), 0, len(sentences) - 1)
    tokens = np.union1d(
        opening[opening >= evidence.first][:_OPENING], around[sentences[around] == sentences[heads, None]]
    )
    ends = np.r_[(np.diff(tokens) > 1) | (np.diff(sentences[tokens]) > 0), True]
    pieces, parts, starts = [START], [0], []
    for token, is_end in zip(tokens.tolist(), ends.tolist(), strict=True):
        starts.append(len(pieces))
        spelled = word_pieces(evidence.parse.words[token])[:_PIECES] + [END] * is_end
        pieces += spelled
        parts += [int(sentences[token] > evidence.lead)] * len(spelled)
    places = np.array(starts, np.int64)[np.searchsorted(tokens, heads)]
    return Passage(np.array(pieces, np.int64), np.array(parts, np.int64), places)
