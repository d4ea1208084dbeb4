// Takes the writers' lock until the transaction ends, and changes nothing.
MATCH (format:_Format:_EventKB)
SET format.locked = true
REMOVE format.locked
