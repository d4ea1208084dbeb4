// The stored central events of documents, best first, each with the mention that names it.
UNWIND $ids AS id
MATCH (d:Document:_EventKB {id: id})-[e:CENTRAL_EVENT]->(c) USING INDEX SEEK d:Document(id)
RETURN d.id AS id, e.method AS method, e.score AS score, c.number AS chain,
       [e.field, e.start, e.end, e.text, e.sentence] AS mention
ORDER BY id, score DESC, chain
