// The direct sub-events of each of these events, in date order.
UNWIND $titles AS title
MATCH (parent:Event:_EventKB {title: title}) USING INDEX parent:Event(title)
MATCH (parent)<-[edge:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF]-(child:_EventKB)
WHERE edge:SUB_EVENT_OF OR (NOT $stated_only AND edge.confidence >= $min_confidence)
WITH title, edge, child ORDER BY child.start, child.title
RETURN title, collect([
  child.title, child.kind, child.dates, child.stub, coalesce(edge.source, 'predicted'), edge.confidence
]) AS children
