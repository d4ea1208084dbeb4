// The titles of some events.
MATCH (event:Event:_EventKB)
RETURN event.title AS title LIMIT $limit
