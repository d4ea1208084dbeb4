// One page of document ids, in order.
MATCH (d:Document:_EventKB)
WHERE d.id > $after
RETURN d.id AS id
ORDER BY id
LIMIT $limit
