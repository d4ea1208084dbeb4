// Every event that an event is part of, at any depth; `predicted` marks those reached only through a prediction.
// :param title => 'Battle of Dunkirk'
// :param stated_only => false
// :param min_confidence => 0.0
MATCH (origin:Event:_EventKB {title: $title}) USING INDEX origin:Event(title)
// DISTINCT lets the planner visit each event once, however many paths lead to it.
CALL (origin) {
  MATCH (origin)-[:SUB_EVENT_OF*1..]->(event)
  RETURN DISTINCT event, false AS guessed
  UNION ALL
  WITH origin WHERE NOT $stated_only
  MATCH (origin)-[edges:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF*1..]->(event)
  WHERE all(edge IN edges WHERE coalesce(edge.confidence, 1.0) >= $min_confidence)
  RETURN DISTINCT event, true AS guessed
}
WITH origin, event, min(guessed) AS predicted
WHERE event <> origin AND event:_EventKB
  AND NOT (predicted AND EXISTS { (origin)-[:NOT_SUB_EVENT_OF]->(event) })
RETURN event.title AS title, event.kind AS kind, event.dates AS dates, predicted, event.stub AS stub
ORDER BY event.start, title
