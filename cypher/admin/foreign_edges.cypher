// A label of someone else's node that has an edge to one of eventkb's.
MATCH (other:!_EventKB)
WHERE EXISTS { (other)--(:_EventKB) }
RETURN labels(other) AS labels LIMIT 1
