// Deletes the IN_STORY edges of documents, and the stories that are left with fewer than two.
UNWIND $ids AS id
MATCH (d:Document:_EventKB {id: id})-[edge:IN_STORY]->(story:Story:_EventKB) USING INDEX SEEK d:Document(id)
DELETE edge
WITH DISTINCT story
WHERE COUNT { (story)<-[:IN_STORY]-() } < 2
DETACH DELETE story
