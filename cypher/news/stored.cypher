// What decides whether an arriving document is one that is stored already.
UNWIND $ids AS id
MATCH (d:Document:_EventKB {id: id}) USING INDEX SEEK d:Document(id)
RETURN d.id AS id, d.title AS title, d.text AS text, d.date AS date, d.url AS url,
       d.source AS source, d.digest AS digest
