"""Runs named queries in transactions, and keeps the graph's schema and format version."""

from __future__ import annotations

import threading
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from eventkb import cypher
from eventkb.connection import Address, address_of, explained, open_driver
from eventkb.errors import DatabaseError
from eventkb.server.local import LocalServer

if TYPE_CHECKING:
    import neo4j

FORMAT_VERSION = 1
_ALL_ROWS = -1
_STREAMED_ROWS = 2000

Row = dict[str, Any]
T = TypeVar("T")


class _Unprinted(list[Any]):
    """The driver formats each parameter for its log even if that is off, at more cost than sending it."""

    def __repr__(self) -> str:
        return f"<{len(self)} items>"


class Transaction:
    """Named queries that succeed or fail together."""

    def __init__(self, transaction: neo4j.ManagedTransaction | neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        return list(self.stream(name, **parameters))

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        lists = {key: _Unprinted(value) for key, value in parameters.items() if type(value) is list}
        result = self._transaction.run(cypher.load(name), parameters | lists)
        for sent in lists.values():
            sent.clear()  # a result keeps its parameters, and lives until the garbage collector finds it
        keys = result.keys()
        for record in result:
            # A record's own iterator checks every field in Python, which doubles the cost of a row.
            yield dict(zip(keys, tuple.__iter__(record), strict=True))


class Database:
    """A connection that opens on first use. Safe to share between threads."""

    def __init__(self, server: Address | LocalServer) -> None:
        self.server = server
        self._connection: tuple[neo4j.Driver, Address] | None = None
        self._connecting = threading.Lock()

    @property
    def address(self) -> Address:
        """Where the server answers, and how to sign in."""
        return self.connect()[1]

    def connect(self) -> tuple[neo4j.Driver, Address]:
        """Start the local server if need be, sign in and check the graph's format."""
        with self._connecting:
            if self._connection is None:
                address = address_of(self.server)
                driver = open_driver(address)
                try:
                    with explained(self.server), driver.session(database=address.database) as session:
                        _prepare(session)
                except BaseException:
                    driver.close()
                    raise
                self._connection = driver, address
            return self._connection

    def close(self) -> None:
        with self._connecting:
            if self._connection:
                self._connection[0].close()
                self._connection = None

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        """All rows of a query."""
        return self.together(lambda view: view.read(name, **parameters))

    def together(self, reads: Callable[[Database], T]) -> T:
        """Run several reads in one transaction. They may be run again after a failure."""
        with self.session("READ") as session:
            return session.execute_read(lambda tx: reads(_OneTransaction(self, Transaction(tx))))

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        """The rows of a query, fetched as they are consumed."""
        with self.session("READ", fetch_size=_STREAMED_ROWS) as session, session.begin_transaction() as tx:
            yield from Transaction(tx).stream(name, **parameters)

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` in one transaction, while no other writer runs. It may be run again after a failure."""

        def locked(managed: neo4j.ManagedTransaction) -> T:
            tx = Transaction(managed)
            tx.run("admin/lock")
            return work(tx)

        with self.session("WRITE") as session:
            return session.execute_write(locked)

    @contextmanager
    def scratch(self) -> Iterator[Database]:
        """A view of this database whose writes only it can see, and which are rolled back."""
        with self.session("WRITE") as session, session.begin_transaction() as tx:
            try:
                yield _OneTransaction(self, Transaction(tx))
            finally:
                tx.close()

    @contextmanager
    def session(
        self, access: Literal["READ", "WRITE"], *, fetch_size: int = _ALL_ROWS
    ) -> Iterator[neo4j.Session]:
        """A session of the driver, whose errors become `DatabaseError`."""
        from neo4j import exceptions

        driver, address = self.connect()
        # Bookmarks make a cluster's readers see this client's writes. On one server they only do harm:
        # after a restore, it would wait for transactions that it no longer has.
        bookmarks = driver.execute_query_bookmark_manager if address.routed else None
        with explained(self.server):
            try:
                with driver.session(
                    database=address.database,
                    default_access_mode=access,
                    fetch_size=fetch_size,
                    bookmark_manager=bookmarks,
                ) as session:
                    yield session
            except (exceptions.ServiceUnavailable, exceptions.SessionExpired):
                if isinstance(self.server, LocalServer):
                    self.close()  # so that the next call restarts a dead server
                raise


class _OneTransaction(Database):
    """A view of a database in which everything runs in one open transaction."""

    def __init__(self, database: Database, tx: Transaction) -> None:
        super().__init__(database.server)
        self._connection = database.connect()
        self._tx = tx

    def close(self) -> None:
        """The connection belongs to the real database."""

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self._tx.run(name, **parameters)

    def stream(self, name: str, /, **parameters: Any) -> Iterator[Row]:
        return iter(self.read(name, **parameters))

    def together(self, reads: Callable[[Database], T]) -> T:
        return reads(self)

    def write(self, work: Callable[[Transaction], T]) -> T:
        return work(self._tx)

    @contextmanager
    def scratch(self) -> Iterator[Database]:
        yield self


def _prepare(session: neo4j.Session) -> None:
    from neo4j import exceptions

    # Not a retried transaction: an unreachable server should be reported at once.
    found = session.run(cypher.load("admin/format")).single()
    if found and found["version"] > FORMAT_VERSION:
        raise DatabaseError(
            f"This graph has format {found['version']}, and this eventkb reads format {FORMAT_VERSION}. "
            "Upgrade eventkb; nothing was changed."
        )
    statements = cypher.schema()
    schema = zlib.crc32("".join(statements).encode())
    if found and found["schema"] == schema:
        return
    if not found and session.run(cypher.load("admin/unaccounted")).single():
        raise DatabaseError(
            "This database has nodes labelled _EventKB but no record that eventkb wrote them. "
            "Use another database; nothing was changed."
        )
    for statement in statements:
        try:
            session.execute_write(lambda tx, text: tx.run(text).consume(), statement)
        except exceptions.ClientError as error:
            # IF NOT EXISTS still fails when another first run creates the same index at that moment.
            if "AlreadyExists" not in (error.code or ""):
                raise
    session.run(cypher.load("admin/await_indexes")).consume()
    session.execute_write(
        lambda tx: Transaction(tx).run("admin/set_format", version=FORMAT_VERSION, schema=schema)
    )
