// Deletes the IN_STORY edges of documents, and the stories that are left with fewer than two.
UNWIND $ids AS id
MATCH (:Document:_EventKB {id: id})-[edge:IN_STORY]->(story:Story:_EventKB)
DELETE edge
WITH DISTINCT story
WHERE COUNT { (story)<-[:IN_STORY]-() } < 2
DETACH DELETE story
