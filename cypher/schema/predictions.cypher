// What `infer subevents` keeps between runs: one `_Scored` node an event, joined by `_GUESS` edges.
CREATE INDEX eventkb_scored_title IF NOT EXISTS FOR (scored:_Scored) ON (scored.title);
CREATE INDEX eventkb_scored_moved IF NOT EXISTS FOR (scored:_Scored) ON (scored.moved);
