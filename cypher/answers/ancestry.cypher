// For each event, all that it is part of, as [title, predicted, stub, dates, start, end].
UNWIND $titles AS title
MATCH (origin:Event:_EventKB {title: title}) USING INDEX origin:Event(title)
CALL (origin) {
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
  RETURN collect([event.title, predicted, event.stub, event.dates, event.start, event.end]) AS ancestors
}
RETURN title, ancestors
