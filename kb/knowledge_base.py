"""The knowledge base: every read and write of the graph."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from eventkb import cypher
from eventkb.connection import Address, choose_server
from eventkb.database import Database
from eventkb.errors import DatabaseError
from eventkb.folders import home_folder
from eventkb.store.answers import Answers
from eventkb.store.corrections import Corrections
from eventkb.store.hierarchy import Hierarchy
from eventkb.store.news import News
from eventkb.store.pages import Pages
from eventkb.store.pictures import Pictures
from eventkb.store.predictions import Predictions
from eventkb.store.queries import Queries
from eventkb.store.stories import Stories


class KnowledgeBase(Answers, Queries, Stories, News, Predictions, Pictures, Corrections, Hierarchy, Pages):
    """An event knowledge base in Neo4j.

    With no arguments it is the one that the command line uses: the server that `NEO4J_URI` names, or else
    the local one in `EVENTKB_HOME`, which is fetched and started on first use. `home` selects another local
    knowledge base, and `address` another server.

        with KnowledgeBase() as kb:
            print(kb.parents("battle of dunkirk"))
    """

    def __init__(self, home: Path | str | None = None, *, address: Address | None = None) -> None:
        self.db = Database(address or choose_server(home))

    @property
    def home(self) -> Path:
        """The folder with its own models: the local server's, or for another server `EVENTKB_HOME`."""
        return home_folder() if isinstance(self.db.server, Address) else self.db.server.home

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Close the connection. A local server keeps running."""
        self.db.close()

    @contextmanager
    def scratch(self) -> Iterator[Self]:
        """This knowledge base in a transaction that no one else sees, and that is rolled back."""
        with self.db.scratch() as db:
            yield self._on(db)

    def reset(self) -> None:
        """Delete everything that eventkb has stored, corrections included, and nothing else."""
        if attached := self.db.read("admin/foreign_edges"):
            labels = ":".join(attached[0]["labels"]) or "unlabelled"
            raise DatabaseError(
                f"A node that is not eventkb's ({labels}) has an edge to one that is, and a reset would "
                "delete that edge. Remove it first; nothing was changed."
            )
        # First, so that after an interrupted reset no file is skipped as finished.
        self.db.write(lambda tx: tx.run("admin/forget_files"))
        with self.db.session("WRITE") as session:
            for name in ("admin/delete_edges", "admin/delete_nodes"):
                session.run(cypher.load(name)).consume()
