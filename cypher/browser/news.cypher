// Some articles with their central events, the known events that those refer to, and their stories.
MATCH (document:Document:_EventKB)
WITH document LIMIT 20
OPTIONAL MATCH central = (document)-[:CENTRAL_EVENT]->(chain)
OPTIONAL MATCH known = (chain)-[:REFERS_TO]->()
OPTIONAL MATCH story = (document)-[:IN_STORY]->()
RETURN document, central, known, story
