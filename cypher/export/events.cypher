// Every event.
MATCH (event:Event:_EventKB)
RETURN event.title AS id, event.title AS title, event.kind AS kind, event.stub AS stub, event.dates AS dates,
       event.start AS start, event.end AS end, event.start_precision AS start_precision,
       event.end_precision AS end_precision, event.approximate AS approximate, event.place AS place,
       event.summary AS summary, event.aliases + event.names AS other_names, event.url AS url,
       event.revision AS revision
