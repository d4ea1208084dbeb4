"""Stories of documents, kept up to date by clustering again only the groups that have changed."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from itertools import groupby

from eventkb.database import Transaction
from eventkb.store.links import Links
from eventkb.stories import Cluster, Member, Report, Story

_NEIGHBOURS = 16

ReadMembers = Callable[[Collection[str], Collection[str]], list[Member]]  # by ids, and by groups
Regroup = Callable[[Mapping[str, list[str]], ReadMembers], list[Cluster]]


class Stories(Links):
    """Stories of documents."""

    def stories(self, *, min_size: int = 2) -> list[Story]:
        """Each story with its documents in date order; the earliest story first."""
        rows = self.db.stream("stories", min_size=min_size)
        return [
            Story(id, name, [Report(*(row[field] for field in Report._fields)) for row in documents])
            for (id, name), documents in groupby(rows, lambda row: (row["story"], row["name"]))
        ]

    def group_documents(self, ids: Sequence[str], regroup: Regroup) -> None:
        """Replace stories with the clusters that `regroup` makes, given the neighbours of these documents."""

        def work(tx: Transaction) -> None:
            rows = tx.run("stories/neighbours", ids=ids, limit=_NEIGHBOURS)
            clusters = regroup({row["id"]: row["neighbours"] for row in rows}, partial(_members, tx))
            tx.run("stories/dissolve", ids=[id for cluster in clusters for id in cluster.documents])
            tx.run("stories/put_stories", stories=[cluster._asdict() for cluster in clusters])
            tx.run("stories/grouped", ids=ids)

        self.db.write(work)


def _members(tx: Transaction, ids: Collection[str], groups: Collection[str]) -> list[Member]:
    return [Member(**row) for row in tx.run("stories/members", ids=list(ids), groups=list(groups))]
