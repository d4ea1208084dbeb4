"""Documents to stories by average linkage.

Two clusters can merge only if some pair between them is alike, so no story crosses the groups that chains
of alike pairs form. Clustering the groups that a new document touches thus gives what clustering
everything would, in whatever order the documents came.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from scipy.cluster.hierarchy import DisjointSet, linkage
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import squareform

from eventkb.batches import batches
from eventkb.inference.encoder import Floats
from eventkb.inference.linking.likeness import Likeness
from eventkb.store.stories import ReadMembers
from eventkb.stories import Cluster, Member

THRESHOLD = 0.25
# Two clusters that each agree far more within themselves than with each other are two occurrences of
# one kind, such as two earthquakes in one country.
_COHESION = 0.75
_SHOWS_COHESION = 4  # documents
_LARGEST_GROUP = 500  # past it, each story of the group is a group of its own
_MOST_AT_ONCE = 2000


def regroup(neighbours: Mapping[str, list[str]], read: ReadMembers, likeness: Likeness) -> list[Cluster]:
    """The clusters of the groups that these documents are in or join. `neighbours` may be alike to each."""
    near = read({*neighbours, *(id for ids in neighbours.values() for id in ids)}, ())
    index = {member.id: number for number, member in enumerate(near)}
    ids = [id for id in neighbours if id in index]
    if not ids:
        return []
    joined = DisjointSet(index)
    members = {id: near[index[id]] for id in ids}
    for id, alike in zip(ids, likeness.between(near, [index[id] for id in ids]) >= THRESHOLD, strict=True):
        for other in np.flatnonzero(alike):
            joined.merge(id, near[other].id)
            members[near[other].id] = near[other]
    first_of_group: dict[str, str] = {}
    for member in read((), {member.group for member in members.values() if member.group}):
        members[member.id] = member
        joined.add(member.id)
        joined.merge(member.id, first_of_group.setdefault(member.group or "", member.id))
    clusters: list[Cluster] = []
    for subset in joined.subsets():
        by_date = sorted((members[id] for id in subset if id in members), key=lambda m: (m.day or 0, m.id))
        for batch in batches(by_date, _MOST_AT_ONCE):
            clusters += cluster(batch, likeness)
    return clusters


def cluster(members: Sequence[Member], likeness: Likeness) -> Iterator[Cluster]:
    """All members compared with all. A story is named after its event, or else its most typical headline."""
    scores = likeness.between(members) if len(members) > 1 else np.ones((1, 1), np.float32)
    count, components = connected_components(scores >= THRESHOLD, directed=False)
    for group in (np.flatnonzero(components == number) for number in range(count)):
        first_id = min(members[number].id for number in group.tolist())
        for part in average_linkage(scores[np.ix_(group, group)]):
            story = group[sorted(part)]
            typicality = scores[np.ix_(story, story)].sum(axis=1).round(3)
            ranked = [members[number] for number in story[np.argsort(-typicality, kind="stable")]]
            name = next((member.event for member in ranked if member.event), ranked[0].headline)
            ids = sorted(member.id for member in ranked)
            yield Cluster(name, first_id if len(group) <= _LARGEST_GROUP else ids[0], ids)


def average_linkage(scores: Floats) -> list[list[int]]:
    """The clusters, as indexes into a square matrix of probabilities."""
    count = len(scores)
    clusters = {number: [number] for number in range(count)}
    totals = dict.fromkeys(clusters, 0.0)  # of the scores of the pairs within each cluster
    merges = linkage(squareform(1 - scores, checks=False), "average") if count > 1 else []
    for merged, (one, other, distance, _) in enumerate(merges, count):
        pair, score = (int(one), int(other)), 1 - distance
        if score < THRESHOLD or not all(number in clusters for number in pair):
            continue
        sizes = [len(clusters[number]) for number in pair]
        if min(sizes) >= _SHOWS_COHESION:
            within = min(
                2 * totals[number] / (size * (size - 1)) for number, size in zip(pair, sizes, strict=True)
            )
            if score < _COHESION * within:
                continue
        clusters[merged] = clusters.pop(pair[0]) + clusters.pop(pair[1])
        totals[merged] = totals[pair[0]] + totals[pair[1]] + score * sizes[0] * sizes[1]
    return list(clusters.values())
