// The events with these titles, with all that a picture shows of them.
UNWIND $titles AS title
MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
RETURN event {.title, .url, .kind, .stub, .summary, .place, .aliases, .names,
              .start, .end, .start_precision, .end_precision, .approximate} AS event
