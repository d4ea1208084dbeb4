// The events that have any key of these searches.
UNWIND $searches AS search
CALL db.index.fulltext.queryNodes('eventkb_target_keys', search) YIELD node
WITH DISTINCT node
MATCH (event:Event:_EventKB {title: node.title}) USING INDEX event:Event(title)
RETURN event {.*, categories: null} AS event, node.keys AS keys, node.anchors AS anchors
