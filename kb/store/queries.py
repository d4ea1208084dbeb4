"""Users' own Cypher, and the named queries."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from eventkb import cypher
from eventkb.database import Row
from eventkb.errors import InputError, NotFoundError, QueryError
from eventkb.qa.periods import Period
from eventkb.store.lookup import Lookup

if TYPE_CHECKING:
    from eventkb.qa.results import QueryResult

MAX_QUERY_LENGTH = 100_000
_TITLE_PARAMETERS = ("title", "child", "parent")
_NAME = re.compile(r"([\w-]*)(?:\.cypher)?")


class NamedQuery(NamedTuple):
    """A query that ships with eventkb."""

    name: str
    description: str
    required: list[str]
    defaults: dict[str, Any]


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
    ) -> "QueryResult":
        """Run Cypher or a named query, for at most `timeout` seconds and `limit` rows.

        Unless `write` is set, whatever would write, read a file or a URL, or administer the server raises
        `QueryError`. A named query takes titles and dates as people type them.
        """
        from eventkb.qa.execution import Trust, execute  # it imports the driver

        if (limit is not None and limit < 0) or (timeout is not None and not 0 < timeout < 1e6):
            raise InputError("The limit cannot be negative, and the timeout must be a positive number.")
        if len(query) > MAX_QUERY_LENGTH:
            raise QueryError(f"A query has at most {MAX_QUERY_LENGTH:,} characters. Pass data in parameters.")
        parameters = dict(parameters or {})
        if name := _query_name(query):
            query, parameters = cypher.load(name), self._completed(_named(name), parameters)
        trust: Trust = "write" if write else "named" if name else "guarded"
        return execute(self.db, query, parameters, trust, limit=limit, timeout=timeout)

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


def _query_name(query: str) -> str | None:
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
