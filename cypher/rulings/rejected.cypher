// A row if the user has rejected this pair.
MATCH (child:Event:_EventKB {title: $child}) USING INDEX child:Event(title)
MATCH (child)-[:NOT_SUB_EVENT_OF]->(parent)
WHERE parent.title = $parent
RETURN true AS rejected
