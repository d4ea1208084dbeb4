"""The published regressions over one-hot ranks and realis. Scoring needs numpy alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self, get_args

import numpy as np
from numpy.typing import NDArray

from eventkb.documents import Chain, ChainRanks, Realis
from eventkb.inference.learning.learners import Stored

_PLACES = 4  # first, second, third, lower
_GAMMA = 0.05

Floats = NDArray[np.float64]


class RankedChains(NamedTuple):
    """A training document: its chains, their ranks, and which of them are central."""

    chains: Sequence[Chain]
    ranks: Sequence[ChainRanks]
    central: Sequence[int]


def one_hot(chains: Sequence[Chain], ranks: Sequence[ChainRanks]) -> Floats:
    """One row a chain: four columns for each of the four ranks, then one for each realis."""
    kinds = get_args(Realis)
    rows = np.zeros((len(ranks), 4 * _PLACES + len(kinds)))
    for row, ranked in zip(rows, ranks, strict=True):
        places = ranked.size_rank, ranked.stretch_rank, ranked.position_rank, ranked.enriched_size_rank
        row[[measure * _PLACES + min(place, _PLACES) - 1 for measure, place in enumerate(places)]] = 1
        row[4 * _PLACES :] = [chains[ranked.chain].realis == kind for kind in kinds]
    return rows


@dataclass(frozen=True, slots=True)
class Regressions(Stored):
    """Ordinary least squares and epsilon-SVR, fitted to 1 for central chains and 0 for the others."""

    coefficients: Floats
    support_vectors: Floats
    dual_coefficients: Floats
    intercepts: Floats  # of the linear model and of the SVR

    @classmethod
    def fit(cls, documents: Iterable[RankedChains]) -> Self:
        """Fit both models."""
        from sklearn.linear_model import LinearRegression
        from sklearn.svm import SVR

        table = np.vstack(
            [
                np.column_stack([one_hot(chains, ranks), [row.chain in central for row in ranks]])
                for chains, ranks, central in documents
            ]
        )
        # Few rows differ, and a weight on each distinct one gives the same optimum far sooner.
        distinct, counts = np.unique(table, axis=0, return_counts=True)
        rows, targets = distinct[:, :-1], distinct[:, -1]
        linear = LinearRegression().fit(rows, targets, sample_weight=counts)
        svr = SVR(kernel="rbf", gamma=_GAMMA).fit(rows, targets, sample_weight=counts)
        return cls(
            coefficients=linear.coef_,
            support_vectors=svr.support_vectors_,
            dual_coefficients=svr.dual_coef_[0],
            intercepts=np.array([linear.intercept_, svr.intercept_[0]]),
        )

    def linear(self, rows: Floats) -> Floats:
        """The least-squares score of each row."""
        scores: Floats = rows @ self.coefficients + self.intercepts[0]
        return scores

    def svr(self, rows: Floats) -> Floats:
        """The SVR score of each row."""
        vectors = self.support_vectors
        distances = (rows**2).sum(axis=1)[:, None] + (vectors**2).sum(axis=1) - 2 * rows @ vectors.T
        scores: Floats = np.exp(-_GAMMA * distances) @ self.dual_coefficients + self.intercepts[1]
        return scores
