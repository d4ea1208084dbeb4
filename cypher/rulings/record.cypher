// Records the user's word on a pair.
MATCH (child:Event:_EventKB {title: $child}) USING INDEX child:Event(title)
MATCH (parent:Event:_EventKB {title: $parent}) USING INDEX parent:Event(title)
FOREACH (_ IN CASE WHEN $confirmed THEN [1] END | CREATE (child)-[:SUB_EVENT_OF {source: 'user'}]->(parent))
FOREACH (_ IN CASE WHEN NOT $confirmed THEN [1] END | CREATE (child)-[:NOT_SUB_EVENT_OF]->(parent))
