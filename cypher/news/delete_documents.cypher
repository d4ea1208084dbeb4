// Deletes documents whose chains are gone.
UNWIND $ids AS id
MATCH (d:Document:_EventKB {id: id})
DETACH DELETE d
