// The analysed documents whose central event another method chose.
MATCH (d:Document:_EventKB)
WHERE d.analysis > '' AND d.method <> $method
RETURN d.id AS id, d.digest AS digest
ORDER BY id
