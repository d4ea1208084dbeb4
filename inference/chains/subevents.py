"""Links a chain to the chain that it is part of, from the scores of their mentions' pairs."""

import numpy as np

from eventkb.inference.chains.parsing import Indexes
from eventkb.inference.encoder import Floats
from eventkb.inference.learning.network import Recipe

UNRELATED, LATER_IS_PART, EARLIER_IS_PART = range(3)
RECIPE = Recipe(hidden=32, buckets=4096, epochs=6, dropout=0.2, members=2)
THRESHOLD = 0.2


def link(earlier: Indexes, later: Indexes, probabilities: Floats) -> tuple[tuple[int, int], ...]:
    """(child, parent) links that form a forest, from the two chains and the classes of each mention pair."""
    children, parents = np.r_[later, earlier], np.r_[earlier, later]
    scores = np.r_[probabilities[:, LATER_IS_PART], probabilities[:, EARLIER_IS_PART]]
    width = int(children.max(initial=0)) + 1
    keys, inverse, counts = np.unique(children * width + parents, return_inverse=True, return_counts=True)
    means = np.bincount(inverse, scores) / counts
    likely = np.flatnonzero(means > THRESHOLD)
    parent_of: dict[int, int] = {}
    for key in keys[likely[np.argsort(-means[likely], kind="stable")]].tolist():
        child, parent = divmod(key, width)
        root = parent
        while root in parent_of:
            root = parent_of[root]
        if child not in parent_of and root != child:
            parent_of[child] = parent
    return tuple(sorted(parent_of.items()))


def closure(links: tuple[tuple[int, int], ...]) -> set[tuple[int, int]]:
    """Every (descendant, ancestor) that the links imply."""
    found = set(links)
    while new := {(a, d) for a, b in found for c, d in links if b == c and a != d} - found:
        found |= new
    return found
