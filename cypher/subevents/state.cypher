// The model and the tick that the predictions are complete for, the clock, and how many predictions there are.
MATCH (format:_Format:_EventKB)
OPTIONAL MATCH (state:_Inference:_EventKB)
RETURN state.model AS model, state.tick AS tick, state.run AS run, format.tick AS now,
       COUNT { (:_EventKB)-[:PREDICTED_SUB_EVENT_OF]->() } AS edges
