// Makes predictions of guesses. Each is [child, parent, confidence].
UNWIND $edges AS edge
MATCH (child:Event:_EventKB {title: edge[0]}) USING INDEX child:Event(title)
MATCH (parent:Event:_EventKB {title: edge[1]}) USING INDEX parent:Event(title)
MATCH (scored:_Scored {title: edge[0]}) USING INDEX scored:_Scored(title)
WITH edge, child, parent, [(scored)-[guess:_GUESS]->(above) WHERE above.title = edge[1] | guess][0] AS guess
CREATE (child)-[:PREDICTED_SUB_EVENT_OF {
  confidence: edge[2], evidence: guess.evidence, section: guess.section, url: guess.url, model: $model
}]->(parent)
