// The content hash of documents, to tell whether one was replaced while it was being analysed.
UNWIND $ids AS id
MATCH (d:Document:_EventKB {id: id}) USING INDEX SEEK d:Document(id)
RETURN d.id AS id, d.digest AS digest, d.annotated AS annotated
