// Deletes eventkb's nodes in batches, except the record of the format.
MATCH (node:_EventKB&!_Format)
CALL (node) { DELETE node } IN TRANSACTIONS OF 2000 ROWS
