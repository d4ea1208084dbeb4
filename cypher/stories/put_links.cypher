// Replaces the links of documents. One that is new, or whose central event has changed, is then to be grouped.
UNWIND $documents AS row
MATCH (tie:_Tie:_EventKB {id: row.id, stamp: row.stamp}) USING INDEX SEEK tie:_Tie(id)
WHERE tie.due IN ['link', 'relink']
MATCH (d:Document:_EventKB {id: row.id}) USING INDEX SEEK d:Document(id)
SET tie.due = CASE WHEN tie.due = 'link' OR coalesce(tie.event, '') <> coalesce(row.event, '') THEN 'group' END
SET tie.event = row.event
WITH d, row
CALL (d) {
  MATCH (d)-[:HAS_CHAIN]->()-[old:REFERS_TO]->()
  DELETE old
}
CALL (d) {
  MATCH (d)-[:HAS_CHAIN]->(c {by_name: true})<-[:IN_CHAIN]-(m)
  DETACH DELETE m, c
}
// A name that no chain holds makes one of its own, unless the document's chains are annotated.
FOREACH (i IN CASE WHEN NOT d.annotated THEN range(0, size(row.chains) - 1) END |
  CREATE (d)-[:HAS_CHAIN]->(c:Chain:_EventKB {number: d.chains + i, name: row.chains[i].name, by_name: true})
  FOREACH (m IN row.chains[i].mentions |
    CREATE (:Mention:_EventKB {field: m[0], start: m[1], end: m[2], text: m[3], sentence: m[4]})
           -[:IN_CHAIN]->(c)))
WITH d, row
UNWIND row.references AS reference
MATCH (d)-[:HAS_CHAIN]->(c {number: reference.chain})
MATCH (event:Event:_EventKB {title: reference.event}) USING INDEX event:Event(title)
CREATE (c)-[:REFERS_TO {confidence: reference.confidence, evidence: reference.evidence}]->(event)
