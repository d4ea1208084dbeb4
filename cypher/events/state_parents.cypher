// Creates the edges that infoboxes state, unless the user has ruled on the pair. A fact replaces a guess.
CYPHER replan=skip
UNWIND $pairs AS pair
MATCH (child:Event:_EventKB {title: pair[0]}) USING INDEX child:Event(title)
WITH child, pair, COLLECT { MATCH (child)-[:SUB_EVENT_OF|NOT_SUB_EVENT_OF]->(ruled) RETURN ruled.title } AS ruled
WHERE NOT pair[1] IN ruled
MATCH (parent:Event:_EventKB {title: pair[1]}) USING INDEX parent:Event(title)
CREATE (child)-[:SUB_EVENT_OF {source: 'infobox'}]->(parent)
WITH child, parent
MATCH (child)-[guess:PREDICTED_SUB_EVENT_OF]-(parent)
DELETE guess
