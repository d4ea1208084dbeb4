// Records that the predictions are complete up to a tick.
MATCH (state:_Inference:_EventKB)
SET state.tick = $tick, state.run = null
