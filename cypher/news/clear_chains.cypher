// Deletes the chains and mentions of documents, with their central events and links to events.
UNWIND $ids AS id
MATCH (d:Document:_EventKB {id: id})-[:HAS_CHAIN]->(c:Chain:_EventKB) USING INDEX SEEK d:Document(id)
CALL (c) {
  MATCH (c)<-[:IN_CHAIN]-(m:Mention:_EventKB)
  DETACH DELETE m
}
DETACH DELETE c
