// These events, those that they link to or are ruled to be no part of, and all their stated ancestors.
UNWIND $titles AS title
MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
MATCH (event)-[:LINKS_TO|NOT_SUB_EVENT_OF*0..1]->(near:_EventKB)
WITH DISTINCT near
MATCH (near)-[:SUB_EVENT_OF*0..]->(found:_EventKB)
WITH DISTINCT found
RETURN collect(found.title) AS titles
