// The stated edges above those of these events that have several parents, in the form of `children`.
UNWIND $titles AS title
MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
WHERE COUNT { (event)-[:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF]->() } > 1
MATCH (event)-[:SUB_EVENT_OF*0..]->(child)
WITH DISTINCT child
MATCH (child)-[edge:SUB_EVENT_OF]->(parent:_EventKB)
RETURN parent.title AS title,
       collect([child.title, child.kind, child.dates, child.stub, edge.source, null]) AS children
