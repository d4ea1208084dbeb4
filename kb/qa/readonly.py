"""Decides whether a stranger's Cypher only reads the graph.

A READ session is not enough: it still runs `LOAD CSV`, `TERMINATE TRANSACTIONS` and any plugin's code. So the
text is checked for what can hide inside an expression, and the server's plan for everything else.
"""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from eventkb.errors import QueryError

_PROCEDURES = {
    "db.index.fulltext.querynodes",
    "db.index.fulltext.queryrelationships",
    "db.index.vector.querynodes",
    "db.index.vector.queryrelationships",
    "db.labels",
    "db.propertykeys",
    "db.relationshiptypes",
    "db.schema.nodetypeproperties",
    "db.schema.reltypeproperties",
    "db.schema.visualization",
}
# Cypher's own functions that have a namespace. Every plugin's function has one.
_FUNCTION = re.compile(
    r"(?:date|datetime|localdatetime|localtime|time)"
    r"\.(?:fromepoch|fromepochmillis|realtime|statement|transaction|truncate)"
    r"|duration\.(?:between|indays|inmonths|inseconds)|point\.(?:distance|withinbbox)"
    r"|vector\.similarity\.(?:cosine|euclidean)"
)
_ADMINISTRATION = re.compile(r"Show(?!Indexes|Constraints)|Terminate|Administration|LoadCSV")

_ESCAPE = re.compile(r"\\u+([0-9a-fA-F]{4})")
_TOKEN = re.compile(
    r"""//[^\r\n]*|/\*.*?(?:\*/|\Z)
      | (?P<string>'(?:\\.|[^'\\])*+'?|"(?:\\.|[^"\\])*+"?)
      | `(?P<quoted>(?:``|[^`])*+)`?
      | (?P<plain>\w+|\.\.|[!-~])""",
    re.VERBOSE | re.DOTALL,
)
_NAME = r"\w++(?:\.\w++)*+"
_LOAD = re.compile(r"load csv\b")
_OTHER_DATABASE = re.compile(r"(?:^|[{;] |\b(?:union|all|distinct|next|then|else) |^cypher [\w=. ]*)use \w")
_CALL = re.compile(rf"(?<![a-z_.])(?<!: )call (?=({_NAME}) \(|(\w++(?:\.\w++)++))")
_NAMESPACED = re.compile(r"(?<![\w.])(\w*+(?:\.\w++)++) \(")


def check_text(query: str) -> None:
    """Refuse files, URLs, other databases, and procedures or functions that are not known to be harmless."""
    code = _code(query)
    if _LOAD.search(code):
        raise _refusal("LOAD CSV reads files and URLs")
    if _OTHER_DATABASE.search(code):
        raise _refusal("USE reaches another database")
    for match in _CALL.finditer(code):
        _check_procedure(match[1] or match[2])
    for name in _NAMESPACED.findall(code):
        if name not in _PROCEDURES and not _FUNCTION.fullmatch(name):
            raise _refusal(f"{name} is not one of Cypher's own functions")
    if code.startswith(("explain ", "profile ")):
        raise QueryError("A plan cannot be shown here. Run EXPLAIN or PROFILE in Browser: eventkb browse")


def check_plan(query_type: str | None, plan: Mapping[str, Any] | None) -> None:
    """Refuse whatever the server, asked to EXPLAIN a query, says is more than a read."""
    if query_type in ("w", "rw"):
        raise _refusal("it writes to the graph")
    if query_type != "r" or not plan:
        raise _refusal("it administers the server or changes its schema")
    waiting = [plan]
    while waiting:
        step = waiting.pop()
        waiting += step.get("children", ())
        if _ADMINISTRATION.match(step["operatorType"]):
            raise _refusal("it administers the server")
        if step["operatorType"].startswith("ProcedureCall"):
            _check_procedure(step["args"]["Details"].partition("(")[0].lower())


def _check_procedure(name: str) -> None:
    if name not in _PROCEDURES:
        raise _refusal(f"{name} is not among the procedures known to only read")


def _code(query: str) -> str:
    """The query in lower case without comments and strings: one space between tokens, none around a dot."""
    return " ".join(_tokens(_ESCAPE.sub(_unescaped, query))).lower().replace(" . ", ".")


def _tokens(query: str) -> Iterator[str]:
    for token in _TOKEN.finditer(query):
        if token["string"]:
            yield "'"
        elif token["quoted"] is not None:
            yield re.sub(r"[^\w.]", "_", token["quoted"]) or "_"  # a name's dots may stand inside the quotes
        elif token["plain"]:
            yield token["plain"]


def _unescaped(escape: re.Match[str]) -> str:
    # The server decodes these before it parses, so one could stand for a quote or for a keyword's letter.
    character = chr(int(escape[1], 16))
    if character.isascii():
        raise QueryError(f"Write the character itself instead of {escape[0]}, or pass it in a parameter.")
    return character


def _refusal(reason: str) -> QueryError:
    return QueryError(f"Refused, since this query must only read the graph: {reason}.")
