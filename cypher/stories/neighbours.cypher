// For each document, those that share the most of its terms, and the first few about the same event.
UNWIND $ids AS id
MATCH (tie:_Tie:_EventKB {id: id, due: 'group'}) USING INDEX SEEK tie:_Tie(id)
RETURN id, COLLECT {
  CALL db.index.fulltext.queryNodes('eventkb_tie_terms', tie.terms, {limit: $limit}) YIELD node
  RETURN node.id
} + COLLECT {
  MATCH (other:_Tie {event: tie.event}) USING INDEX SEEK other:_Tie(event, id)
  WHERE other.id > ''
  RETURN other.id ORDER BY other.event, other.id LIMIT 2
} AS neighbours
