// Writes events, and beside each what its article names. Properties that users added stay.
CYPHER replan=skip
UNWIND $events AS row
MATCH (page:_Page {title: row.title}) USING INDEX page:_Page(title)
SET page.wants = row.wants, page.content = row.content
WITH row
OPTIONAL MATCH (event:Event:_EventKB {title: row.title}) USING INDEX event:Event(title)
FOREACH (_ IN CASE WHEN event IS NULL THEN [1] END | CREATE (new:Event:_EventKB) SET new += row.properties)
SET event += row.properties
