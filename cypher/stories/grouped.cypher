// Notes that nothing more is due for these documents.
UNWIND $ids AS id
MATCH (tie:_Tie:_EventKB {id: id, due: 'group'})
SET tie.due = null
