// The articles that are centrally about an event or any of its sub-events, by date.
// `predicted` marks those whose event is a sub-event only through a prediction.
// :param title => 'World War II'
// :param stated_only => false
// :param min_confidence => 0.0
MATCH (origin:Event:_EventKB {title: $title}) USING INDEX origin:Event(title)
MATCH (origin)<-[edges:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF*0..]-(event)
WHERE all(edge IN edges WHERE edge:SUB_EVENT_OF OR (NOT $stated_only AND edge.confidence >= $min_confidence))
// DISTINCT lets the planner visit each event once, however many paths lead to it.
WITH DISTINCT origin, event
WHERE EXISTS { (event)<-[:REFERS_TO]-() }
// Upwards from those that have news, which spares a second walk over all.
CALL (event, origin) {
  MATCH (event)-[:SUB_EVENT_OF*0..]->(above)
  WITH DISTINCT above, origin WHERE above = origin
  RETURN count(*) = 0 AS predicted
}
WITH event, predicted WHERE NOT (predicted AND EXISTS { (event)-[:NOT_SUB_EVENT_OF]->(origin) })
MATCH (event)<-[link:REFERS_TO]-()<-[:CENTRAL_EVENT]-(d:Document:_EventKB)
WHERE link.confidence >= $min_confidence
WITH d, event, predicted, max(link.confidence) AS confidence
RETURN d.date AS date, d.id AS id, d.title AS title, d.url AS url, event.title AS event, confidence, predicted
ORDER BY d.day, id, event
