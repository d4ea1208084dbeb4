"""Runs a user's Cypher within its limits, and turns the driver's values and errors into plain ones."""

import json
import math
import re
from collections.abc import Callable
from concurrent.futures import Future
from itertools import islice
from threading import Thread
from typing import Any, Literal

import neo4j
from neo4j import exceptions, graph, spatial, time

from eventkb.database import Database, Row
from eventkb.errors import QueryError
from eventkb.qa import readonly
from eventkb.qa.results import QueryResult

Trust = Literal["write", "named", "guarded"]  # a named query is known to only read

_FETCHED_ROWS = 10_000
_GRACE_SECONDS = 1.0


def execute(
    db: Database, query: str, parameters: Row, trust: Trust, *, limit: int | None, timeout: float | None
) -> QueryResult:
    """At most `limit` rows, within `timeout` seconds."""
    if trust == "guarded":
        readonly.check_text(query)
    db.connect()  # starting the server does not count against the time limit

    def run() -> QueryResult:
        with db.session("WRITE" if trust == "write" else "READ", fetch_size=_FETCHED_ROWS) as session:
            try:
                if trust == "write":
                    return _written(session.run(neo4j.Query(query, timeout=timeout), parameters), limit)
                if trust == "guarded":
                    plan = session.run(
                        neo4j.Query(f"EXPLAIN\n{query}", timeout=timeout), parameters
                    ).consume()
                    readonly.check_plan(plan.query_type, plan.plan)
                with session.begin_transaction(timeout=timeout) as tx:
                    return _collected(tx.run(query, parameters), limit)
            except (exceptions.Neo4jError, exceptions.BrokenRecordError) as error:
                raise _explained(error, timeout, trust) from error
            except (TypeError, ValueError, OverflowError) as error:
                raise QueryError(f"Neo4j cannot take this text or parameter: {error}") from error

    return run() if trust == "write" or timeout is None else _within(timeout, run)


def _collected(result: neo4j.Result, limit: int | None) -> QueryResult:
    columns = tuple(result.keys())
    records = islice(result, None if limit is None else limit + 1)
    rows = [dict(zip(columns, map(_plain, record), strict=True)) for record in records]
    return QueryResult(columns=columns, rows=rows[:limit], truncated=limit is not None and len(rows) > limit)


def _written(result: neo4j.Result, limit: int | None) -> QueryResult:
    found = _collected(result, limit)
    counters = vars(result.consume().counters)
    changes = {name: count for name, count in counters.items() if count and not name.startswith("_")}
    return QueryResult(columns=found.columns, rows=found.rows, truncated=found.truncated, changes=changes)


def _within(seconds: float, run: Callable[[], QueryResult]) -> QueryResult:
    """Stops waiting in time: the server checks its clock only now and then, and not within an expression."""
    outcome: Future[QueryResult] = Future()

    def work() -> None:
        try:
            outcome.set_result(run())
        except Exception as error:
            outcome.set_exception(error)

    Thread(target=work, daemon=True).start()
    try:
        return outcome.result(seconds + _GRACE_SECONDS)
    except TimeoutError:
        raise _too_slow(seconds) from None


def _too_slow(seconds: float | None) -> QueryError:
    limit = f"its time limit of {seconds:g} s" if seconds else "the server's time limit"
    return QueryError(f"The query was stopped at {limit}. Narrow it, or allow it more time.")


def _explained(error: Exception, timeout: float | None, trust: Trust) -> QueryError:
    if not isinstance(error, exceptions.Neo4jError):
        return QueryError(
            "The result holds a value that Python cannot, such as a date before year 1 or after 9999. "
            "Return it as text, with toString()."
            + " The query's changes may have been made."
            * (trust == "write")
        )
    if "TimedOut" in (error.code or ""):
        return _too_slow(timeout)
    message = error.message or str(error)
    if trust == "guarded":  # positions count the line that was put before the query
        message = re.sub(
            r"\(line (\d+), (column \d+) \(offset: \d+\)\)",
            lambda at: f"(line {int(at[1]) - 1}, {at[2]})",
            message,
        )
    return QueryError(message)


def _plain(value: Any) -> Any:
    """A node or an edge becomes a dict, a path a list of both in turn, and a time its ISO 8601 text."""
    match value:
        case None | str() | int():
            return value
        case float():
            return value if math.isfinite(value) else json.dumps(value)
        case graph.Node():
            labels = sorted(value.labels - {"_EventKB"})
            return {"_id": value.element_id, "_labels": labels, **_plain(dict(sorted(value.items())))}
        case graph.Relationship():
            start, end = (node.element_id for node in value.nodes if node is not None)
            return {"_type": value.type, "_start": start, "_end": end, **_plain(dict(sorted(value.items())))}
        case graph.Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return [_plain(value.start_node), *(_plain(part) for step in steps for part in step)]
        case time.Date() | time.Time() | time.DateTime() | time.Duration():
            return value.iso_format()
        case spatial.Point():
            return {"srid": value.srid, **dict(zip("xyz", value, strict=False))}
        case bytes() | bytearray():
            return value.hex()
        case dict():
            return {key: _plain(item) for key, item in value.items()}
        case list():
            return [_plain(item) for item in value]
    return str(value)
