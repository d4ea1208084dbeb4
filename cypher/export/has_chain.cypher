// Every edge from a document to one of its chains.
MATCH (document:Document:_EventKB)-[:HAS_CHAIN]->(chain)
WHERE document.annotated OR NOT $stated_only
RETURN 'document:' + document.id AS source, 'chain:' + document.id + '#' + chain.number AS target,
       NOT document.annotated AS predicted
