"""Small hand-built pages, and the graph as comparable values."""

from eventkb.date_text import parse_dates
from eventkb.pages import LEAD_SECTION, Article, Link, Revision


def link(target, sentence=None, *, section=LEAD_SECTION, kind="prose"):
    sentence = sentence or f"It followed the {target}."
    start = sentence.index(target)
    return Link(target, sentence, start, start + len(target), section, "", kind)


def article(title, *parents, links=(), dates=None, revision=1, **fields):
    return Article(
        title=title,
        revision=Revision(revision),
        parents=parents,
        links=tuple(link(target) if isinstance(target, str) else target for target in links),
        dates=parse_dates(dates) if dates else None,
        **fields,
    )


def run(kb, query, **parameters):
    """Any Cypher, past all of the product's guards."""
    with kb.db.session("WRITE") as session:
        return session.run(query, parameters).data()


def predict(kb, child, parent, confidence=0.9, evidence="It was a part of it."):
    run(
        kb,
        """MATCH (c:Event {title: $child}), (p:Event {title: $parent})
        CREATE (c)-[:PREDICTED_SUB_EVENT_OF {confidence: $confidence, evidence: $evidence, model: 'test',
                                             section: 'Lead', url: c.url}]->(p)""",
        child=child,
        parent=parent,
        confidence=confidence,
        evidence=evidence,
    )


def event_graph(kb):
    """Every event and every edge between events, in a fixed order."""
    events = run(kb, "MATCH (e:Event) RETURN properties(e) AS event ORDER BY e.title")
    edges = run(
        kb,
        """MATCH (a:Event)-[r]->(b:Event)
        RETURN a.title AS a, type(r) AS type, b.title AS b, properties(r) AS properties
        ORDER BY a, type, b, r.position""",
    )
    return [row["event"] for row in events], edges


def edges(kb, kind="SUB_EVENT_OF"):
    return [(edge["a"], edge["b"]) for edge in event_graph(kb)[1] if edge["type"] == kind]
