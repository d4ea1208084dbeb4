// The sub-events of an event, at any depth, that were under way between two days, in date order.
// A day is a number such as 19420604; null leaves that end open. `within` keeps only those wholly between,
// and `undated` adds those that have no dates.
// :param title => 'World War II'
// :param from => null
// :param to => null
// :param within => false
// :param undated => false
// :param stated_only => false
// :param min_confidence => 0.0
MATCH (origin:Event:_EventKB {title: $title}) USING INDEX origin:Event(title)
MATCH (origin)<-[edges:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF*1..]-(event)
WHERE all(edge IN edges WHERE edge:SUB_EVENT_OF OR (NOT $stated_only AND edge.confidence >= $min_confidence))
// DISTINCT lets the planner visit each event once, however many paths lead to it.
WITH DISTINCT origin, event
WITH origin, event, coalesce($from, -99991231) AS first, coalesce($to, 99991231) AS last
WHERE CASE
  WHEN event.start IS NULL THEN $undated
  WHEN $within THEN event.start >= first AND event.end <= last
  ELSE event.start <= last AND event.end >= first
END AND event <> origin AND event:_EventKB
// Upwards from the few that are kept, which spares a second walk over all.
CALL (event, origin) {
  MATCH (event)-[:SUB_EVENT_OF*1..]->(above)
  WITH DISTINCT above, origin WHERE above = origin
  RETURN count(*) = 0 AS predicted
}
WITH event, predicted WHERE NOT (predicted AND EXISTS { (event)-[:NOT_SUB_EVENT_OF]->(origin) })
RETURN event.title AS title, event.kind AS kind, event.dates AS dates, event.start AS start, event.end AS end,
       predicted, event.stub AS stub
ORDER BY start, end, title
