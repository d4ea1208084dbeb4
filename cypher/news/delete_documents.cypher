// Deletes documents whose chains are gone.
UNWIND $ids AS id
MATCH (d:Document:_EventKB {id: id}) USING INDEX SEEK d:Document(id)
DETACH DELETE d
