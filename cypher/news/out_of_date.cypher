// The documents that the current models have not analysed, each with the hash of its content.
MATCH (d:Document:_EventKB)
WHERE d.analysis < $analysis OR d.analysis > $analysis
RETURN d.id AS id, d.digest AS digest
ORDER BY id
