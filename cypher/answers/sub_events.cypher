// The sub-events that matter most to a question. So that a hub answers at once, the walk takes the nearest
// $reach of them, and does not pass through an event that lies outside the period.
MATCH (origin:Event:_EventKB {title: $title}) USING INDEX origin:Event(title)
MATCH path = (origin)<-[edges:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF*1..]-(event)
WHERE all(edge IN edges WHERE edge:SUB_EVENT_OF OR (NOT $stated_only AND edge.confidence >= $min_confidence))
  AND all(step IN nodes(path) WHERE NOT $dated OR coalesce(step.start <= $last_day AND step.end >= $first_day, true))
WITH DISTINCT event LIMIT $reach
WITH event WHERE event:_EventKB AND event.title <> $title AND (NOT $dated OR event.start IS NOT NULL)
WITH event, toLower(event.title + ' ' + event.kind + ' ' + coalesce(event.place, '')) AS words
ORDER BY 3 * size([stem IN $stems WHERE words CONTAINS stem])
         + CASE WHEN $dated AND (event.start >= $first_day OR event.end <= $last_day) THEN 2 ELSE 0 END
         + CASE WHEN $dated AND event.start >= $first_day AND event.end <= $last_day THEN 2 ELSE 0 END
         + log(1 + COUNT { (event)<-[:LINKS_TO]-() }) DESC, event.title
LIMIT $limit
MATCH (origin:Event:_EventKB {title: $title}) USING INDEX origin:Event(title)
// Upwards, where there are few paths.
CALL (event, origin) {
  MATCH (event)-[:SUB_EVENT_OF*1..]->(above)
  WITH DISTINCT above, origin WHERE above = origin
  RETURN count(*) = 0 AS predicted
}
WITH event, predicted WHERE NOT (predicted AND EXISTS { (event)-[:NOT_SUB_EVENT_OF]->(origin) })
RETURN event.title AS title, event.dates AS dates, event.start AS start, predicted, event.stub AS stub
