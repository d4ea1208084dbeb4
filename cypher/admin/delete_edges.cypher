// Deletes eventkb's edges in batches, so that a hub cannot fill the heap.
MATCH (:_EventKB)-[edge]->(:_EventKB)
CALL (edge) { DELETE edge } IN TRANSACTIONS OF 10000 ROWS
