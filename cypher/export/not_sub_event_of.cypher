// Every pair that the user has rejected.
MATCH (child:Event:_EventKB)-[:NOT_SUB_EVENT_OF]->(parent:_EventKB)
RETURN child.title AS source, parent.title AS target, false AS predicted
