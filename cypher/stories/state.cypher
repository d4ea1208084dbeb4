// The linker that made the links, and the last change of events that it has seen. No row without documents.
MATCH (tie:_Tie:_EventKB)
WITH tie LIMIT 1
OPTIONAL MATCH (state:_Linking:_EventKB)
RETURN state.version AS version, state.tick AS tick
