"""Groups mentions into chains, from the probability that two of them name one event."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from heapq import heapify, heappop, heappush

import numpy as np
from scipy.sparse import csr_array

from eventkb.inference.chains.identity import Identity, identities
from eventkb.inference.chains.parsing import Indexes, Parse
from eventkb.inference.learning.network import Recipe

RECIPE = Recipe(hidden=32, buckets=4096, epochs=6, dropout=0.2, members=3)
PUBLISHED_RECIPE = Recipe(hidden=32, buckets=256, epochs=6, dropout=0.1)
THRESHOLD = 0.25
PUBLISHED_THRESHOLD = 0.2

REFERRING = 0.4  # the least probability of a pair that `refers_back`, however rare its words


def chains(parse: Parse, heads: Indexes, scores: csr_array) -> Indexes:
    """The chain of each mention. Mentions that contradict each other never share one."""
    return cluster(scores, THRESHOLD, identities(parse, heads))


def cluster(scores: csr_array, threshold: float, known: Sequence[Identity] = ()) -> Indexes:
    """The chain of each mention, by average linkage over the pairs that were compared.

    One likely link cannot join two chains whose other mentions disagree, which keeps two attacks apart.
    """
    links = _links(scores, threshold)
    members = {mention: [mention] for mention in range(scores.shape[0])}
    identity = list(known)
    queue = [(-s, a, b) for a in links for b, (s, _) in links[a].items() if a < b and s > threshold]
    heapify(queue)
    while queue:
        priority, first, second = heappop(queue)
        total, count = links.get(first, {}).get(second, (0, 1))
        if total / count != -priority:  # one of the two has grown since
            continue
        # The smaller joins the larger, which keeps the work near linear.
        small, large = sorted((first, second), key=lambda chain: len(links[chain]))
        if known:
            if (both := identity[large].merge(identity[small])) is None:
                continue
            identity[large] = both
        members[large] += members.pop(small)
        for other, (total, count) in links.pop(small).items():
            del links[other][small]
            if other != large:
                before = links[large].get(other, (0, 0))
                total, count = total + before[0], count + before[1]
                links[large][other] = links[other][large] = total, count
                if total / count > threshold:
                    heappush(queue, (-total / count, large, other))
    chain_of = {mention: chain for chain, group in members.items() for mention in group}
    return numbered(chain_of[mention] for mention in range(len(chain_of)))


def _links(scores: csr_array, threshold: float) -> dict[int, dict[int, tuple[float, int]]]:
    """The summed score and the number of pairs between mentions that have a likely partner."""
    entries = scores.tocoo()
    rows, columns = entries.coords
    linked = np.zeros(scores.shape[0], bool)
    linked[rows[entries.data > threshold]] = True
    kept = linked[rows] & linked[columns]
    links: dict[int, dict[int, tuple[float, int]]] = defaultdict(dict)
    for row, column, score in zip(*(a[kept].tolist() for a in (rows, columns, entries.data)), strict=True):
        links[row][column] = score, 1
    return links


def numbered(keys: Iterable[Hashable]) -> Indexes:
    """Equal keys as equal numbers, counted in order of first appearance."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], np.intp)
