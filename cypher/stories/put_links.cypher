// Replaces the links of documents. One that is new, or whose central event has changed, is then to be grouped.
UNWIND $documents AS row
MATCH (tie:_Tie:_EventKB {id: row.id}) USING INDEX SEEK tie:_Tie(id)
MATCH (d:Document:_EventKB {id: row.id}) USING INDEX SEEK d:Document(id)
SET tie.due = CASE
  WHEN tie.signature IS NULL THEN 'sign'
  WHEN tie.due = 'link' OR coalesce(tie.event, '') <> coalesce(row.event, '') THEN 'group'
END
SET tie.keys = row.keys, tie.event = row.event
WITH d, row
CALL (d) {
  MATCH (d)-[:HAS_CHAIN]->()-[old:REFERS_TO]->()
  DELETE old
}
UNWIND row.references AS reference
MATCH (d)-[:HAS_CHAIN]->(c {number: reference.chain})
MATCH (event:Event:_EventKB {title: reference.event}) USING INDEX event:Event(title)
CREATE (c)-[:REFERS_TO {confidence: reference.confidence, evidence: reference.evidence}]->(event)
