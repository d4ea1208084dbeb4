// Every edge from a chain to one that it is part of.
MATCH (document:Document:_EventKB)-[:HAS_CHAIN]->(child)-[:SUB_CHAIN_OF]->(parent)
WHERE document.annotated OR NOT $stated_only
WITH 'chain:' + document.id + '#' AS prefix, document, child, parent
RETURN prefix + child.number AS source, prefix + parent.number AS target, NOT document.annotated AS predicted
