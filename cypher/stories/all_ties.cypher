// The documents that have been analysed.
MATCH (tie:_Tie:_EventKB)
RETURN tie.id AS id
