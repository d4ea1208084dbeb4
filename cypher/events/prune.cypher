// Deletes those of these stubs that only predictions hold on to; returns the events at their other ends.
CYPHER replan=skip
UNWIND $titles AS title
MATCH (stub:Event:_EventKB {title: title}) USING INDEX stub:Event(title)
WHERE stub.stub AND NOT EXISTS {
  MATCH (stub)-[edge]-(other)
  WHERE NOT (edge:PREDICTED_SUB_EVENT_OF|REFERS_TO AND other:_EventKB)
}
WITH stub, COLLECT { MATCH (stub)--(other:Event) RETURN other.title } AS neighbours
DETACH DELETE stub
RETURN neighbours
