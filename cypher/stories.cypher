// Each story with its documents in date order; the earliest story first.
// :param min_size => 2
MATCH (story:Story:_EventKB)<-[:IN_STORY]-(d:Document:_EventKB)
WITH story, collect(d) AS documents, min(d.day) AS began
WHERE size(documents) >= $min_size
UNWIND documents AS d
RETURN story.id AS story, story.name AS name, d.date AS date, d.id AS id, d.title AS title, d.url AS url
ORDER BY began, story, d.day, id
