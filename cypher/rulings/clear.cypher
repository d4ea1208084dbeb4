// Deletes whatever says that one event is part of another; for a confirmation, the opposite guess too.
MATCH (child:Event:_EventKB {title: $child}) USING INDEX child:Event(title)
MATCH (child)-[edge:SUB_EVENT_OF|NOT_SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF]-(parent:Event:_EventKB)
WHERE parent.title = $parent
  AND (startNode(edge) = child OR ($confirmed AND edge:PREDICTED_SUB_EVENT_OF))
DELETE edge
