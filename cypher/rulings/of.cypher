// The user's rulings that involve any of these events.
UNWIND $titles AS title
MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
MATCH (event)-[edge:SUB_EVENT_OF|NOT_SUB_EVENT_OF]-(:Event:_EventKB)
WHERE edge:NOT_SUB_EVENT_OF OR edge.source = 'user'
RETURN DISTINCT startNode(edge).title AS child, endNode(edge).title AS parent, edge:SUB_EVENT_OF AS confirmed
ORDER BY child, parent
