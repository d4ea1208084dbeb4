// The documents that have any key of these searches.
UNWIND $searches AS search
CALL db.index.fulltext.queryNodes('eventkb_tie_keys', search) YIELD node
RETURN DISTINCT node.id AS id
