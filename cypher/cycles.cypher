// The events that are stated to be part of themselves, each with the parents that lead back to it.
// Every event of a ring has grandchildren, as few others do.
MATCH ()-[edge:SUB_EVENT_OF]->(middle) USING SCAN edge:SUB_EVENT_OF
WITH DISTINCT middle
MATCH (middle)-[:SUB_EVENT_OF]->(event)
WITH DISTINCT event WHERE event:_EventKB
// Not EXISTS over a path, which never returns on a hierarchy with many paths.
MATCH (event)-[:SUB_EVENT_OF*1..]->(ancestor)
WITH DISTINCT event, ancestor
WHERE event = ancestor
MATCH (event)-[:SUB_EVENT_OF]->(parent)
WHERE parent <> event
MATCH back = shortestPath((parent)-[:SUB_EVENT_OF*]->(event))
RETURN event.title AS title, [step IN nodes(back) | step.title] AS through
ORDER BY title, through
