// Stores what documents are compared by, and the terms under which they find each other.
UNWIND $documents AS row
MATCH (tie:_Tie:_EventKB {id: row.id, due: 'sign'}) USING INDEX SEEK tie:_Tie(id)
SET tie.signature = row.signature, tie.terms = row.terms, tie.due = 'group'
