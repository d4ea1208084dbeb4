// Puts documents that are in no story into groups, and creates a story for each two or more that belong together.
UNWIND $stories AS row
CALL (row) {
  UNWIND row.documents AS id
  MATCH (tie:_Tie:_EventKB {id: id}) USING INDEX SEEK tie:_Tie(id)
  SET tie.group = row.group
}
WITH row WHERE size(row.documents) > 1
CREATE (story:Story:_EventKB {id: row.documents[0], name: row.name})
WITH story, row
UNWIND row.documents AS id
MATCH (d:Document:_EventKB {id: id}) USING INDEX SEEK d:Document(id)
CREATE (d)-[:IN_STORY]->(story)
