// Replaces the central events of documents. The edge also holds the mention that names the event.
// Their links to events and their stories are then due.
UNWIND $documents AS row
MATCH (d:Document:_EventKB {id: row.id}) USING INDEX SEEK d:Document(id)
WHERE d.chains IS NOT NULL
SET d.method = $method, d.analysis = coalesce($analysis, d.analysis)
MERGE (tie:_Tie:_EventKB {id: d.id})
SET tie.due = 'sign', tie.stamp = rand(), tie.day = coalesce(d.day, 0), tie.signature = null, tie.terms = null
WITH d, row
CALL (d) {
  MATCH (d)-[old:CENTRAL_EVENT]->()
  DELETE old
}
UNWIND row.choices AS choice
MATCH (d)-[:HAS_CHAIN]->(c {number: choice.chain})
CREATE (d)-[central:CENTRAL_EVENT {method: $method, score: choice.score}]->(c)
SET central += choice.mention
