// The documents that wait for one of these steps, by date, so that a batch holds neighbours.
UNWIND $steps AS step
MATCH (tie:_Tie:_EventKB {due: step}) USING INDEX SEEK tie:_Tie(due)
RETURN tie.id AS id
ORDER BY tie.day, id
