// Claims the bookkeeping for one run. With another model everything is out of date.
MERGE (state:_Inference:_EventKB)
SET state.tick = CASE WHEN state.model = $model AND NOT $full THEN state.tick ELSE -1 END
SET state.model = $model, state.run = $run
RETURN state.tick AS tick
