// Every edge from a document to the chain chosen as its central event.
MATCH (document:Document:_EventKB)-[edge:CENTRAL_EVENT]->(chain)
WHERE NOT $stated_only
RETURN 'document:' + document.id AS source, 'chain:' + document.id + '#' + chain.number AS target,
       true AS predicted, edge.method AS method, edge.score AS score
