// Every pair of an event and something that it is part of, by stated edges at any depth.
MATCH (child:Event:_EventKB)-[:SUB_EVENT_OF*1..]->(ancestor:Event:_EventKB)
WITH DISTINCT child, ancestor
WHERE child <> ancestor
RETURN child.title AS child, ancestor.title AS ancestor
