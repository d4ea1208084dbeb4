// The events that have sub-events and are part of nothing, those with most children first.
// :param stated_only => false
// :param min_confidence => 0.0
MATCH (root:Event:_EventKB)<-[edge:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF]-()
WHERE edge:SUB_EVENT_OF OR (NOT $stated_only AND edge.confidence >= $min_confidence)
WITH root, count(*) AS children
WHERE NOT EXISTS {
  MATCH (root)-[up:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF]->()
  WHERE up:SUB_EVENT_OF OR (NOT $stated_only AND up.confidence >= $min_confidence)
}
RETURN root.title AS title, root.kind AS kind, root.dates AS dates, children, root.stub AS stub
ORDER BY children DESC, title
