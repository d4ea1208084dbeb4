// Every edge from a document to its story.
MATCH (document:Document:_EventKB)-[:IN_STORY]->(story:_EventKB)
WHERE NOT $stated_only
RETURN 'document:' + document.id AS source, 'story:' + story.id AS target, true AS predicted
