"""The three published rule systems. Each returns the first of its sets of chains that is not empty."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from eventkb.documents import Chain, ChainRanks

_LOWEST_CANDIDATE_RANK = 3


class _Leaders(NamedTuple):
    """The candidates that rank first by each measure, and those that really happen."""

    size: set[int]
    stretch: set[int]
    position: set[int]
    enriched: set[int]
    actual: set[int]


def by_coreference(chains: Sequence[Chain], ranks: Sequence[ChainRanks]) -> list[int]:
    """Size, stretch and position."""
    z, t, p, _, _ = _leaders(chains, ranks)
    return sorted(z & t & p or (z | t) & p or p)


def by_subevents(chains: Sequence[Chain], ranks: Sequence[ChainRanks]) -> list[int]:
    """Size, stretch, position and enriched size."""
    z, t, p, e, _ = _leaders(chains, ranks)
    return sorted(z & t & p & e or (z | t) & p & e or p & e or p)


def by_realis(chains: Sequence[Chain], ranks: Sequence[ChainRanks]) -> list[int]:
    """The four ranks and realis."""
    z, t, p, e, r = _leaders(chains, ranks)
    return sorted(z & t & p & e & r or (z | t) & p & e & r or p & e & r or p & e or p)


def _leaders(chains: Sequence[Chain], ranks: Sequence[ChainRanks]) -> _Leaders:
    candidates = [row for row in ranks if row.size_rank <= _LOWEST_CANDIDATE_RANK]

    def first_by(rank: Callable[[ChainRanks], int]) -> set[int]:
        best = min(map(rank, candidates), default=None)
        return {row.chain for row in candidates if rank(row) == best}

    return _Leaders(
        size=first_by(lambda row: row.size_rank),
        stretch=first_by(lambda row: row.stretch_rank),
        position=first_by(lambda row: row.position_rank),
        enriched=first_by(lambda row: row.enriched_size_rank),
        actual={row.chain for row in candidates if chains[row.chain].realis == "Actual"},
    )
