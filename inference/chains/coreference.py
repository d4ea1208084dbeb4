"""Groups mentions into chains, from the probability that two of them name one event."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from heapq import heapify, heappop, heappush

import numpy as np
from scipy.sparse import csr_array

from eventkb.inference.chains.names import Name, differ, event_name
from eventkb.inference.chains.network import Recipe
from eventkb.inference.chains.parsing import Indexes, Parse

RECIPE = Recipe(hidden=32, buckets=4096, epochs=6, dropout=0.2, members=2)
PUBLISHED_RECIPE = Recipe(hidden=32, buckets=256, epochs=6, dropout=0.1)
THRESHOLD = 0.25
PUBLISHED_THRESHOLD = 0.2

_NEGLIGIBLE = 0.02


def chains(parse: Parse, heads: Indexes, scores: csr_array) -> Indexes:
    """The chain of each mention. Events of different proper names never share one."""
    names = {n: name for n, head in enumerate(heads.tolist()) if (name := event_name(parse, head))}
    return cluster(scores, THRESHOLD, names)


def cluster(scores: csr_array, threshold: float, names: Mapping[int, Name] | None = None) -> Indexes:
    """The chain of each mention, by average linkage over the pairs that were compared.

    One likely link cannot join two chains whose other mentions disagree, which keeps two attacks apart.
    """
    count = scores.shape[0]
    compared = [set(row.tolist()) for row in np.split(scores.indices, scores.indptr[1:-1])]
    members = {index: [index] for index in range(count)}
    named = defaultdict(set, {mention: {name} for mention, name in (names or {}).items()})
    totals: list[dict[int, float]] = [{} for _ in range(count)]
    entries = scores.tocoo()
    likely = entries.data > _NEGLIGIBLE
    for row, column, score in zip(
        *(a[likely].tolist() for a in (*entries.coords, entries.data)), strict=True
    ):
        totals[row][column] = score

    def average(first: int, second: int) -> float:
        small, large = sorted((members[first], members[second]), key=len)
        others = set(large)
        return totals[first][second] / sum(len(compared[mention] & others) for mention in small)

    queue = [(-s, a, b) for a in range(count) for b, s in totals[a].items() if a < b and s > threshold]
    heapify(queue)
    while queue:
        _, first, second = heappop(queue)
        if first not in members or second not in members:
            continue
        if any(differ(one, other) for one in named[first] for other in named[second]):
            continue
        merged = len(totals)
        named[merged] = named[first] | named[second]
        members[merged] = members.pop(first) + members.pop(second)
        joint: dict[int, float] = defaultdict(float)
        for part in (first, second):
            for other, total in totals[part].items():
                if other in members:
                    joint[other] += total
        totals.append(joint)
        for other, total in joint.items():
            totals[other][merged] = total
            if (score := average(merged, other)) > threshold:
                heappush(queue, (-score, other, merged))
    chain_of = {mention: chain for chain, group in members.items() for mention in group}
    return numbered(chain_of[mention] for mention in range(count))


def numbered(keys: Iterable[Hashable]) -> Indexes:
    """Equal keys as equal numbers, counted in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
