"""The graph, described for a language model that is to write Cypher."""

from eventkb import cypher

GRAPH = """\
(:Event {title, url, kind, summary, place, dates, start, end, stub, names, aliases, categories})
(:Event)-[:SUB_EVENT_OF {source}]->(:Event)
(:Event)-[:PREDICTED_SUB_EVENT_OF {confidence, evidence, model}]->(:Event)
(:Event)-[:NOT_SUB_EVENT_OF]->(:Event)
(:Event)-[:LINKS_TO {sentence, start, end, section, kind}]->(:Event)
(:Document {id, title, date, day, url, text})-[:HAS_CHAIN]->(:Chain {number, name, realis})
(:Mention {text, field, start, end, sentence})-[:IN_CHAIN]->(:Chain)
(:Chain)-[:SUB_CHAIN_OF]->(:Chain)
(:Document)-[:CENTRAL_EVENT {method, score}]->(:Chain)
(:Chain)-[:REFERS_TO {confidence, evidence}]->(:Event)
(:Document)-[:IN_STORY]->(:Story {name})"""

_ADVICE = """\
- SUB_EVENT_OF is stated by Wikipedia or the user. PREDICTED_SUB_EVENT_OF and REFERS_TO are a model's guesses.
- Only direct edges are stored. Write (a)-[:SUB_EVENT_OF*1..]->(b) with DISTINCT, and never inside EXISTS.
- Event.start, Event.end and Document.day are integers such as 19420604, where 31 BC is year -30.
- A stub is an event that is named as a parent, and whose article has not been read.
- Titles are exact. To find one: CALL db.index.fulltext.queryNodes('eventkb_event_text', 'some words')
- Labels that start with an underscore are bookkeeping."""


def describe_schema() -> str:
    """Nodes, edges, advice and the named queries, as text for a prompt."""
    named = (
        f"- {name}({', '.join(cypher.parameters(name))}): {cypher.description(name)}"
        for name in cypher.names()
    )
    return "\n".join([GRAPH, "", _ADVICE, "", "Named queries, with their parameters:", *named])
