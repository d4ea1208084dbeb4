// The documents that the current models have not analysed, each with the hash of its content.
CALL () {
  MATCH (d:Document:_EventKB) USING INDEX SEEK d:Document(analysis)
  WHERE d.analysis < $analysis
  RETURN d
  UNION ALL
  MATCH (d:Document:_EventKB) USING INDEX SEEK d:Document(analysis)
  WHERE d.analysis > $analysis
  RETURN d
}
RETURN d.id AS id, d.digest AS digest
ORDER BY id
