// The sub-events of an event, at any depth, that have no dates of their own.
MATCH (origin:Event:_EventKB {title: $title}) USING INDEX origin:Event(title)
MATCH (origin)<-[edges:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF*1..]-(event)
WHERE all(edge IN edges WHERE edge:SUB_EVENT_OF OR (NOT $stated_only AND edge.confidence >= $min_confidence))
WITH DISTINCT origin, event
WHERE event.start IS NULL AND event <> origin AND event:_EventKB
RETURN event.title AS title, event.kind AS kind, event.stub AS stub
