// Every predicted edge, from child to parent.
MATCH (child:Event:_EventKB)-[edge:PREDICTED_SUB_EVENT_OF]->(parent:_EventKB)
WHERE NOT $stated_only AND edge.confidence >= $min_confidence
RETURN child.title AS source, parent.title AS target, true AS predicted, edge.confidence AS confidence,
       edge.evidence AS evidence, edge.model AS model
