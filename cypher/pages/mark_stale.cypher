// Marks the articles that name a title whose meaning has changed.
CYPHER replan=skip
UNWIND $searches AS search
CALL db.index.fulltext.queryNodes('eventkb_page_wants', search) YIELD node
WITH DISTINCT node
WHERE node:_EventKB AND NOT node:_Stale
SET node:_Stale
