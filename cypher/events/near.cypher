// The events whose names best match a full-text search.
CALL db.index.fulltext.queryNodes('eventkb_event_text', $search, {limit: $limit}) YIELD node
WHERE node:_EventKB
RETURN properties(node) AS event
