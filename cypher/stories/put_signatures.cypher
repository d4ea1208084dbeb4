// Stores what documents are compared by, and the terms and keys under which they find each other and events.
UNWIND $documents AS row
MATCH (tie:_Tie:_EventKB {id: row.id, stamp: row.stamp, due: 'sign'}) USING INDEX SEEK tie:_Tie(id)
SET tie.signature = row.signature, tie.terms = row.terms, tie.keys = row.keys, tie.due = 'link'
