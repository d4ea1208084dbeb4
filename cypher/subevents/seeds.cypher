// The events that have a stated parent or a ruling, each with whether it has a ruling.
MATCH (event:Event:_EventKB)
WHERE EXISTS { (event)-[:SUB_EVENT_OF|NOT_SUB_EVENT_OF]->() }
RETURN event.title AS title,
       EXISTS { MATCH (event)-[edge:SUB_EVENT_OF|NOT_SUB_EVENT_OF]->()
                WHERE edge:NOT_SUB_EVENT_OF OR edge.source = 'user' } AS ruled
