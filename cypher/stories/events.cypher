// Events, or null for those that are gone, with the keys that they were last indexed under.
UNWIND $titles AS title
OPTIONAL MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
OPTIONAL MATCH (target:_Target {title: title}) USING INDEX SEEK target:_Target(title)
RETURN title, event {.*, categories: null} AS event, target.keys AS keys
