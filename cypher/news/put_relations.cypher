// Creates annotated links between mentions. A relation is [source, target, kind], where source and
// target count the document's mentions by chain, then in reading order.
UNWIND $documents AS row
CALL (row) {
  MATCH (d:Document:_EventKB {id: row.id})-[:HAS_CHAIN]->(c)<-[:IN_CHAIN]-(m) USING INDEX SEEK d:Document(id)
  WITH m ORDER BY c.number, m.field DESC, m.start, m.end
  RETURN collect(m) AS mentions
}
UNWIND range(0, size(row.relations) - 1) AS number
WITH number, mentions, row.relations[number] AS relation
WITH number, mentions[relation[0]] AS source, mentions[relation[1]] AS target, relation[2] AS kind
CREATE (source)-[:RELATED_TO {number: number, kind: kind}]->(target)
