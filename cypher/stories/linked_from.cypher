// The events that these events' articles link to.
UNWIND $titles AS title
MATCH (source:Event:_EventKB {title: title})-[:LINKS_TO]->(event:_EventKB) USING INDEX source:Event(title)
RETURN DISTINCT event.title AS title
