// Keeps the facts of rewritten articles, and marks the events whose stated or rejected parents changed.
UNWIND $events AS row
OPTIONAL MATCH (scored:_Scored {title: row.title}) USING INDEX scored:_Scored(title)
CALL (row, scored) {
  WITH row WHERE scored IS NULL
  CREATE (new:_Scored:_EventKB {title: row.title, stated: []})
  RETURN new AS noted
  UNION ALL
  WITH scored WHERE scored IS NOT NULL
  RETURN scored AS noted
}
FOREACH (_ IN CASE WHEN row.rewritten THEN [1] END | SET noted.facts = row.facts, noted.digest = null)
WITH row, noted, COLLECT {
  MATCH (event:Event:_EventKB {title: row.title}) USING INDEX event:Event(title)
  MATCH (event)-[edge:SUB_EVENT_OF|NOT_SUB_EVENT_OF]->(parent:_EventKB)
  RETURN CASE WHEN edge:SUB_EVENT_OF THEN '+' ELSE '-' END + parent.title AS line ORDER BY line
} AS stated
WHERE noted.stated <> stated
SET noted.stated = stated, noted.moved = true
