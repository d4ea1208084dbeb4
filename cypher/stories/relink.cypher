// Makes documents due for linking, and with `forget` also for a new signature.
UNWIND $ids AS id
MATCH (tie:_Tie:_EventKB {id: id}) USING INDEX SEEK tie:_Tie(id)
SET tie.due = CASE WHEN tie.due IS NULL OR tie.due = 'relink' THEN 'relink' ELSE 'link' END
FOREACH (_ IN CASE WHEN $forget THEN [1] END | SET tie.due = 'link', tie.signature = null)
