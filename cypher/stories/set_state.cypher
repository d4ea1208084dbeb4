// Notes the linker's version, and the last change of events that it has seen.
MERGE (state:_Linking:_EventKB)
SET state.version = $version, state.tick = $tick
