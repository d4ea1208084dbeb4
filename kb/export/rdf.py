"""RDF as Turtle, in the Simple Event Model (van Hage et al. 2011) that EventKG uses.

Only stated edges are asserted. A prediction is a reified statement, which no reasoner takes for a fact.
"""

import json
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, TextIO
from urllib.parse import quote

from eventkb.dates import Date, DateSpan
from eventkb.export.tables import Rows, Table

_PREFIXES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
    "sem": "http://semanticweb.cs.vu.nl/2009/11/sem/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "dcterms": "http://purl.org/dc/terms/",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "kb": "urn:eventkb:schema:",
}
_DATE_TYPES = {"year": "xsd:gYear", "month": "xsd:gYearMonth", "day": "xsd:date"}
_PREDICATES = {"sub_event_of": "sem:subEventOf", "predicted_sub_event_of": "sem:subEventOf"}

Statement = tuple[str, str]  # a predicate and its object


def write_rdf(file: TextIO, tables: Sequence[Table], rows: Rows) -> None:
    file.writelines(f"@prefix {prefix}: <{iri}> .\n" for prefix, iri in _PREFIXES.items())
    for table in tables:
        for row in rows(table):
            if not table.is_nodes:
                file.writelines(_edge(table, row))
                continue
            subject = _iri(row.pop("id"))
            about = _event(row) if table.name == "events" else [("a", f"kb:{table.type}"), *_own(row)]
            file.write(_turtle(subject, list(about)))


def _event(event: dict[str, Any]) -> Iterator[Statement]:
    yield "a", "sem:Event"
    yield "rdfs:label", _literal(event["title"]) + "@en"
    yield "sem:eventType", _iri(f"kind:{event['kind']}")
    yield "foaf:isPrimaryTopicOf", f"<{event['url']}>"
    yield from (("skos:altLabel", _literal(name) + "@en") for name in event["other_names"])
    if event["summary"]:
        yield "dcterms:description", _literal(event["summary"]) + "@en"
    if event["place"]:
        yield "sem:hasPlace", f"[ a sem:Place ; rdfs:label {_literal(event['place'])}@en ]"
    if span := DateSpan.from_properties(event):
        yield "sem:hasBeginTimeStamp", _date(span.start)
        if span.end:
            yield "sem:hasEndTimeStamp", _date(span.end)
    yield from _own({key: event[key] or None for key in ("stub", "approximate", "revision")})


def _edge(table: Table, edge: dict[str, Any]) -> Iterator[str]:
    source, target = _iri(edge.pop("source")), _iri(edge.pop("target"))
    predicate = _PREDICATES.get(table.name, f"kb:{table.name}")
    predicted = edge.pop("predicted")
    if not predicted:
        yield f"{source} {predicate} {target} .\n"
    if table.name == "sub_event_of":
        yield f"{target} sem:hasSubEvent {source} .\n"
    if predicted or edge:
        kind = "rdf:Statement, kb:Prediction" if predicted else "rdf:Statement"
        about = [("a", kind), ("rdf:subject", source), ("rdf:predicate", predicate), ("rdf:object", target)]
        yield _turtle("[]", [*about, *_own(edge)])


def _own(row: dict[str, Any]) -> Iterator[Statement]:
    """Properties that no shared vocabulary has."""
    for column, value in row.items():
        if value is not None:
            yield "rdfs:label" if column == "title" else f"kb:{column}", _literal(value)


def _turtle(subject: str, statements: list[Statement]) -> str:
    return f"{subject} " + " ;\n  ".join(map(" ".join, statements)) + " .\n"


@lru_cache(maxsize=4096)
def _iri(id: str) -> str:
    # A title starts with a capital, so it is never taken for one of the other nodes' prefixed ids.
    name = (
        id if id.startswith(("document:", "chain:", "story:", "kind:")) else f"event:{id.replace(' ', '_')}"
    )
    return f"<urn:eventkb:{quote(name, safe=':(),')}>"


def _date(date: Date) -> str:
    return f'"{date.iso()}"^^{_DATE_TYPES[date.precision]}'


def _literal(value: Any) -> str:
    """JSON's strings, numbers and booleans are valid Turtle."""
    text = json.dumps(value, ensure_ascii=False)
    return json.dumps(text, ensure_ascii=False) if isinstance(value, list) else text
