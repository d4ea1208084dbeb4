// Every chain with its mentions. Only those of an annotated document are stated.
MATCH (document:Document:_EventKB)-[:HAS_CHAIN]->(chain)
WHERE document.annotated OR NOT $stated_only
RETURN 'chain:' + document.id + '#' + chain.number AS id, chain.name AS title, chain.realis AS realis,
       NOT document.annotated AS predicted,
       [(mention)-[:IN_CHAIN]->(chain) | mention {.text, .field, .start, .end, .sentence}] AS mentions
