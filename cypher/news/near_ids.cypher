// Ids to suggest for one that is not stored: those that start alike, and those of matching headlines.
CALL () {
  MATCH (d:Document:_EventKB)
  WHERE d.id STARTS WITH $prefix
  RETURN d LIMIT 200
  UNION
  CALL db.index.fulltext.queryNodes('eventkb_document_text', $headline, {limit: 3}) YIELD node AS d
  WHERE d:_EventKB
  RETURN d
}
RETURN d.id AS id, d.title AS title
