// An event, its parents and up to 60 sub-events. Blue edges are stated, orange ones predicted.
// :param title => 'World War II'
MATCH (event:Event:_EventKB {title: $title})
OPTIONAL MATCH path = (event)<-[:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF*1..2]-(:_EventKB)
WITH event, path ORDER BY length(path), last(nodes(path)).start LIMIT 60
RETURN event, path, [up = (event)-[:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF]->(:_EventKB) | up] AS parents
