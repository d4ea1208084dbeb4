// The stated, rejected and guessed parents of these events.
UNWIND $titles AS title
MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
OPTIONAL MATCH (scored:_Scored {title: title}) USING INDEX scored:_Scored(title)
RETURN title,
       [(event)-[:SUB_EVENT_OF]->(parent:_EventKB) | parent.title] AS stated,
       [(event)-[:NOT_SUB_EVENT_OF]->(parent:_EventKB) | parent.title] AS rejected,
       [(scored)-[guess:_GUESS]->(parent) | [parent.title, guess.probability]] AS guesses,
       [(scored)-[:_GUESS {military: true}]->(parent) | parent.title] AS military
