// The dated sub-events of an event, at any depth, that were under way between two days, in date order.
// A day is a number such as 19420604; null leaves that end open. `within` keeps only those wholly between.
// :param title => 'World War II'
// :param from => null
// :param to => null
// :param within => false
// :param stated_only => false
// :param min_confidence => 0.0
MATCH (origin:Event:_EventKB {title: $title}) USING INDEX origin:Event(title)
// DISTINCT lets the planner visit each event once, however many paths lead to it.
CALL (origin) {
  MATCH (origin)<-[:SUB_EVENT_OF*1..]-(event)
  RETURN DISTINCT event, false AS guessed
  UNION ALL
  WITH origin WHERE NOT $stated_only
  MATCH (origin)<-[edges:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF*1..]-(event)
  WHERE all(edge IN edges WHERE coalesce(edge.confidence, 1.0) >= $min_confidence)
  RETURN DISTINCT event, true AS guessed
}
WITH origin, event, min(guessed) AS predicted,
     coalesce($from, -99991231) AS first, coalesce($to, 99991231) AS last
WHERE event <> origin AND event:_EventKB AND event.start <= last AND event.end >= first
  AND (NOT $within OR (event.start >= first AND event.end <= last))
  AND NOT (predicted AND EXISTS { (event)-[:NOT_SUB_EVENT_OF]->(origin) })
RETURN event.title AS title, event.kind AS kind, event.dates AS dates, event.start AS start, event.end AS end,
       predicted, event.stub AS stub
ORDER BY start, end, title
