// Creates documents or overwrites their properties. An empty `analysis` means that `infer` has work to do.
UNWIND $documents AS row
MERGE (d:Document:_EventKB {id: row.id})
SET d += row, d.analysis = '', d.chains = null, d.method = null
