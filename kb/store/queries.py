"""Users' own Cypher, and the named queries."""

import re
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from itertools import islice
from threading import Thread
from typing import Any, NamedTuple

import neo4j
from neo4j import exceptions

from eventkb import cypher
from eventkb.database import Row
from eventkb.errors import InputError, NotFoundError, QueryError
from eventkb.qa import readonly
from eventkb.qa.periods import Period
from eventkb.qa.values import plain
from eventkb.store.lookup import Lookup

MAX_QUERY_LENGTH = 100_000
_TITLE_PARAMETERS = ("title", "child", "parent")
_FETCHED_ROWS = 10_000
_GRACE_SECONDS = 1.0
_NAME = re.compile(r"([\w-]*)(?:\.cypher)?")


class NamedQuery(NamedTuple):
    """A query that ships with eventkb."""

    name: str
    description: str
    required: list[str]
    defaults: dict[str, Any]


@dataclass(frozen=True, slots=True, kw_only=True)
class QueryResult:
    """The rows of a query, which iterating over it gives."""

    columns: tuple[str, ...]
    rows: list[Row]
    truncated: bool  # there were more rows than the limit
    changes: dict[str, int] = field(default_factory=dict)  # what a write did, such as `nodes_created`

    def __iter__(self) -> Iterator[Row]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, index: int) -> Row:
        return self.rows[index]


class Queries(Lookup):
    """Users' own Cypher, and the named queries."""

    @staticmethod
    def named_queries() -> list[NamedQuery]:
        """The queries that `query` runs by name."""
        return [_named(name) for name in cypher.names()]

    def query(
        self,
        query: str,
        parameters: Mapping[str, Any] | None = None,
        *,
        write: bool = False,
        limit: int | None = 100_000,
        timeout: float | None = 30.0,
    ) -> QueryResult:
        """Run Cypher or a named query, for at most `timeout` seconds and `limit` rows.

        Unless `write` is set, whatever would write, read a file or a URL, or administer the server raises
        `QueryError`. A named query takes titles and dates as people type them.
        """
        if (limit is not None and limit < 0) or (timeout is not None and not 0 < timeout < 1e6):
            raise InputError("The limit cannot be negative, and the timeout must be a positive number.")
        if len(query) > MAX_QUERY_LENGTH:
            raise QueryError(f"A query has at most {MAX_QUERY_LENGTH:,} characters. Pass data in parameters.")
        parameters = dict(parameters or {})
        name = query_name(query)
        if name:
            query, parameters = cypher.load(name), self._completed(_named(name), parameters)
        elif not write:
            readonly.check_text(query)
        self.db.connect()  # starting the server does not count against the time limit

        def run() -> QueryResult:
            with self.db.session("WRITE" if write else "READ", fetch_size=_FETCHED_ROWS) as session:
                try:
                    if not (name or write):
                        plan = session.run(neo4j.Query(f"EXPLAIN\n{query}", timeout=timeout), parameters)
                        summary = plan.consume()
                        readonly.check_plan(summary.query_type, summary.plan)
                    if write:
                        return _written(session.run(neo4j.Query(query, timeout=timeout), parameters), limit)
                    with session.begin_transaction(timeout=timeout) as tx:
                        return _collected(tx.run(query, parameters), limit)
                except (exceptions.Neo4jError, exceptions.BrokenRecordError) as error:
                    raise _explained(error, timeout, write=write, explain=not (name or write)) from error
                except (TypeError, ValueError, OverflowError) as error:
                    raise QueryError(f"Neo4j cannot take this text or parameter: {error}") from error

        return run() if write or timeout is None else _within(timeout, run)

    def _completed(self, query: NamedQuery, given: Row) -> Row:
        known = [*query.required, *query.defaults]
        if unknown := sorted(given.keys() - known):
            takes = f"It takes: {', '.join(known)}." if known else "It takes none."
            raise QueryError(f"The query {query.name} has no parameter “{unknown[0]}”. {takes}")
        examples = cypher.parameters(query.name)
        if missing := [key for key in query.required if key not in given]:
            example = examples[missing[0]]
            raise QueryError(f"The query {query.name} needs the parameter {missing[0]}, such as {example}.")
        for key in given.keys() & query.defaults.keys():
            _check_type(key, given[key], query.defaults[key])
        for key, value in given.items():
            if examples[key].startswith("['"):  # a list of ids, of which one alone may be given
                given[key] = [str(item) for item in (value if isinstance(value, list | tuple) else [value])]
            elif examples[key].startswith("'"):
                given[key] = str(value)
        titles = {
            key: self.event(str(given[key])).title for key in _TITLE_PARAMETERS if given.get(key) is not None
        }
        period = Period.between(given.get("from"), given.get("to"))
        days = {key: day for key, day in zip(("from", "to"), period, strict=True) if key in given}
        return query.defaults | given | titles | days


def query_name(query: str) -> str | None:
    """The named query that a text means, or None if it is Cypher."""
    if not (word := _NAME.fullmatch(query.strip())):
        return None
    name = word[1].lower().replace("-", "_")
    if name not in cypher.names():
        raise NotFoundError(f"No query is named “{query}”. The names are: {', '.join(cypher.names())}.")
    return name


def _named(name: str) -> NamedQuery:
    defaults = cypher.defaults(name)
    required = [key for key in cypher.parameters(name) if key not in defaults]
    return NamedQuery(name, cypher.description(name), required, defaults)


def _check_type(key: str, value: Any, default: Any) -> None:
    # Cypher compares a text with a number as null, which would silently drop rows.
    kinds = (bool,) if isinstance(default, bool) else (int, float)
    if default is not None and type(value) not in kinds:
        wanted = "true or false" if isinstance(default, bool) else "a number"
        raise QueryError(f"The parameter {key} must be {wanted}, not “{value}”.")


def _collected(result: neo4j.Result, limit: int | None) -> QueryResult:
    columns = tuple(result.keys())
    records = islice(result, None if limit is None else limit + 1)
    rows = [dict(zip(columns, map(plain, record), strict=True)) for record in records]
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


def _explained(error: Exception, timeout: float | None, *, write: bool, explain: bool) -> QueryError:
    if not isinstance(error, exceptions.Neo4jError):
        return QueryError(
            "The result holds a value that Python cannot, such as a date before year 1 or after 9999. "
            "Return it as text, with toString()." + " The query's changes may have been made." * write
        )
    if "TimedOut" in (error.code or ""):
        return _too_slow(timeout)
    message = error.message or str(error)
    if explain:  # positions count the line that was put before the query
        message = re.sub(
            r"\(line (\d+), (column \d+) \(offset: \d+\)\)",
            lambda at: f"(line {int(at[1]) - 1}, {at[2]})",
            message,
        )
    return QueryError(message)
