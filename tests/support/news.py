"""Small hand-built documents, and the news part of a graph as plain values."""

import json

from eventkb.documents import Chain, Choice, Document, Mention


def mention(title, text, word, sentence):
    """The first occurrence of a word in a sentence; the sentences of `text` are its lines."""
    if sentence == 0:
        start = title.index(word)
        return Mention("title", start, start + len(word), word, 0)
    lines = text.split("\n")
    start = sum(len(line) + 1 for line in lines[: sentence - 1]) + lines[sentence - 1].index(word)
    return Mention("text", start, start + len(word), word, sentence)


def annotated(id, title, text, *chains, **fields):
    """A document whose chains are lists of (word, sentence)."""
    built = tuple(
        Chain(mentions=tuple(mention(title, text, *at) for at in chain), name=chain[0][0], realis="Actual")
        for chain in chains
    )
    return Document(id=id, title=title, text=text, chains=built, **fields)


def add_with_central(kb, *documents):
    """Store annotated documents with their first chains as central events."""
    kb.add_documents(documents)
    kb.set_central({d.id: [Choice(0, d.chains[0].mentions[0], 1.0)] for d in documents}, method="default")


def write_jsonl(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def cypher(kb, text, **parameters):
    with kb.db.session("WRITE") as session:
        return session.run(text, parameters).values()


def news_graph(kb):
    ids = list(kb.document_ids())
    return {
        "documents": kb.documents(ids),
        "central": kb.central_events(ids),
        "nodes": sorted(cypher(kb, "MATCH (n:Document|Chain|Mention|Story) RETURN labels(n), count(*)")),
        "links": cypher(
            kb,
            "MATCH (d:Document)-[:HAS_CHAIN]->(c)-[r:REFERS_TO]->(e) "
            "RETURN d.id, c.number, e.title, r.confidence ORDER BY d.id, c.number",
        ),
        "stories": cypher(kb, "MATCH (d:Document)-[:IN_STORY]->(s) RETURN d.id, s.id, s.name ORDER BY d.id"),
    }
