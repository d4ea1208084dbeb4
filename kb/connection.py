"""Which server to talk to, and what its failures mean to a user."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from eventkb.errors import DatabaseError
from eventkb.folders import home_folder
from eventkb.server.local import USERNAME, LocalServer

# The driver takes a quarter of a second to load, in which workers can already parse.
if TYPE_CHECKING:
    import neo4j

_URI = re.compile(
    r"(bolt|neo4j)(\+s|\+ssc)?://([\w.-]+|\[[\da-f:]+\])(:\d{1,5})?/?(\?\w[\w=&-]*)?", re.IGNORECASE
)

# After a failed write, Neo4j refuses all work until it is restarted.
_HALTED = re.compile("Could not append transaction|Could not apply the transaction|needs to be restarted")


@dataclass(frozen=True, kw_only=True)
class Address:
    """A running server and how to sign in to it."""

    uri: str
    username: str = USERNAME
    password: str | None = field(default=None, repr=False)
    database: str | None = None

    @property
    def routed(self) -> bool:
        """Whether the driver routes between the members of a cluster."""
        return self.uri.lower().startswith("neo4j")


def choose_server(home: Path | str | None) -> Address | LocalServer:
    """The given home's server; else the one that `NEO4J_URI` names; else the default home's."""
    if home is None and (uri := os.environ.get("NEO4J_URI")):
        return Address(
            uri=uri,
            username=os.environ.get("NEO4J_USERNAME") or USERNAME,
            password=os.environ.get("NEO4J_PASSWORD") or None,
            database=os.environ.get("NEO4J_DATABASE") or None,
        )
    return LocalServer(Path(home).expanduser().resolve() if home else home_folder())


def address_of(server: Address | LocalServer) -> Address:
    """Where a server answers. A local one is started if need be."""
    if isinstance(server, Address):
        return server
    return Address(uri=f"bolt://127.0.0.1:{server.start().bolt}", password=server.password, database="neo4j")


def open_driver(address: Address) -> "neo4j.Driver":
    import neo4j

    if not _URI.fullmatch(address.uri):
        raise DatabaseError(
            "NEO4J_URI must look like neo4j://host:7687 or bolt://host:7687, with the user and the password "
            "in NEO4J_USERNAME and NEO4J_PASSWORD."
        )
    return neo4j.GraphDatabase.driver(
        address.uri,
        auth=(address.username, address.password) if address.password else None,
        connection_timeout=10,
        # A cluster needs time to elect a leader; a single server that is gone stays gone.
        max_transaction_retry_time=30 if address.routed else 3,
        notifications_min_severity="OFF",
        telemetry_disabled=True,
    )


@contextmanager
def explained(server: Address | LocalServer) -> Iterator[None]:
    """Turn the driver's errors into one clear message each."""
    from neo4j import exceptions

    remote = isinstance(server, Address)
    where = f"at {server.uri}" if isinstance(server, Address) else f"in {server.home}"
    try:
        yield
    except exceptions.AuthError as error:
        check = "NEO4J_USERNAME and NEO4J_PASSWORD" if isinstance(server, Address) else server.password_file
        raise DatabaseError(f"Neo4j {where} refused the password. Check {check}.") from error
    except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
        advice = (
            "Check NEO4J_URI and that the server runs." if remote else "Run the command again to restart it."
        )
        raise DatabaseError(f"Cannot reach Neo4j {where}. {advice}") from error
    except exceptions.Neo4jError as error:
        if isinstance(server, LocalServer) and _HALTED.search(error.message or ""):
            server.kill()  # the next command starts it afresh, and it recovers its store
            server.require_space()
            raise DatabaseError(
                f"Neo4j could not write its store and was stopped. Try again, or see {server.log_file}"
            ) from error
        raise DatabaseError(f"Neo4j {where} failed: {error.message}") from error
    except exceptions.DriverError as error:
        raise DatabaseError(f"The connection to Neo4j {where} failed: {error}") from error
