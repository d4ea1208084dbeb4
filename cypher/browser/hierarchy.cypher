// An event with its parents and two levels of sub-events. Blue edges are stated, orange ones predicted.
// :param title => 'World War II'
MATCH (event:Event:_EventKB {title: $title})
OPTIONAL MATCH path = (event)<-[:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF*1..2]-()
WITH event, path ORDER BY length(path), last(nodes(path)).start LIMIT 60
RETURN event, path, [up = (event)-[:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF]->() | up] AS parents
