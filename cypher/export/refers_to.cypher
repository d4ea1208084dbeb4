// Every edge from a chain to the event that it is predicted to be.
MATCH (document:Document:_EventKB)-[:HAS_CHAIN]->(chain)-[edge:REFERS_TO]->(event:_EventKB)
WHERE NOT $stated_only AND edge.confidence >= $min_confidence
RETURN 'chain:' + document.id + '#' + chain.number AS source, event.title AS target, true AS predicted,
       edge.confidence AS confidence, edge.evidence AS evidence
