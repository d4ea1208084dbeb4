// Those of these documents that still wait for one of these steps.
UNWIND $ids AS id
MATCH (tie:_Tie:_EventKB {id: id}) USING INDEX SEEK tie:_Tie(id)
WHERE tie.due IN $steps
RETURN id, tie.stamp AS stamp, tie.keys AS keys
