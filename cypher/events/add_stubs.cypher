// Creates the parents that are named but not ingested.
CYPHER replan=skip
UNWIND $stubs AS stub
OPTIONAL MATCH (event:Event:_EventKB {title: stub.title}) USING INDEX event:Event(title)
WITH stub WHERE event IS NULL
CREATE (new:Event:_EventKB) SET new += stub
RETURN stub.title AS title
