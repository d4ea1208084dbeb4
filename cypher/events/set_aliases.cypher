// Sets the titles that redirect to each event; returns the events that this changed.
CYPHER replan=skip
UNWIND $events AS row
MATCH (event:Event:_EventKB {title: row.title}) USING INDEX event:Event(title)
WHERE event.aliases <> row.aliases
SET event.aliases = row.aliases
RETURN row.title AS title
