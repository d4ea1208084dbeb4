// Notes that nothing more is due for these documents.
UNWIND $ids AS id
MATCH (tie:_Tie:_EventKB {id: id, due: 'group'}) USING INDEX SEEK tie:_Tie(id)
SET tie.due = null
