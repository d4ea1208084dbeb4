// The events that an event is directly part of, stated ones first.
// :param title => 'Battle of Dunkirk'
// :param stated_only => false
// :param min_confidence => 0.0
MATCH (child:Event:_EventKB {title: $title}) USING INDEX child:Event(title)
MATCH (child)-[edge:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF]->(parent:_EventKB)
WHERE edge:SUB_EVENT_OF OR (NOT $stated_only AND edge.confidence >= $min_confidence)
RETURN parent.title AS title, parent.kind AS kind, parent.dates AS dates, parent.stub AS stub,
       coalesce(edge.source, 'predicted') AS source, edge.confidence AS confidence, edge.evidence AS evidence
ORDER BY confidence DESC, title
