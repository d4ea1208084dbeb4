// A row if a node has eventkb's label although eventkb never set this database up.
MATCH (node:_EventKB)
WITH node LIMIT 1
WHERE NOT EXISTS { (:_Format:_EventKB) }
RETURN true AS found
