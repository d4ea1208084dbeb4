// Every stated edge, from child to parent.
MATCH (child:Event:_EventKB)-[edge:SUB_EVENT_OF]->(parent:_EventKB)
RETURN child.title AS source, parent.title AS target, false AS predicted, edge.source AS stated_by
