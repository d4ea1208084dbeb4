// The articles that are centrally about an event or any of its sub-events, by date.
// `predicted` marks those whose event is a sub-event only through a prediction.
// :param title => 'World War II'
// :param stated_only => false
// :param min_confidence => 0.0
MATCH (origin:Event:_EventKB {title: $title}) USING INDEX origin:Event(title)
CALL (origin) {
  RETURN origin AS event, false AS guessed
  UNION ALL
  MATCH (origin)<-[:SUB_EVENT_OF*1..]-(event)
  RETURN DISTINCT event, false AS guessed
  UNION ALL
  WITH origin WHERE NOT $stated_only
  MATCH (origin)<-[edges:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF*1..]-(event)
  WHERE all(edge IN edges WHERE coalesce(edge.confidence, 1.0) >= $min_confidence)
  RETURN DISTINCT event, true AS guessed
}
WITH event, min(guessed) AS predicted
MATCH (event)<-[link:REFERS_TO]-(:Chain)<-[:CENTRAL_EVENT]-(d:Document:_EventKB)
WITH d, event, predicted, max(link.confidence) AS confidence
RETURN d.date AS date, d.id AS id, d.title AS title, d.url AS url, event.title AS event, confidence, predicted
ORDER BY d.day, id, event
