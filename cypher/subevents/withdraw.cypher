// Deletes the predicted parents of these events.
UNWIND $titles AS title
MATCH (child:Event:_EventKB {title: title}) USING INDEX child:Event(title)
MATCH (child)-[edge:PREDICTED_SUB_EVENT_OF]->(:_EventKB)
DELETE edge
