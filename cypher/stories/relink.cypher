// Makes documents due for linking, and with `forget` also for a new signature.
UNWIND $ids AS id
MATCH (tie:_Tie:_EventKB {id: id}) USING INDEX SEEK tie:_Tie(id)
SET tie.stamp = rand(), tie.due = CASE
  WHEN $forget OR tie.due = 'sign' THEN 'sign'
  WHEN tie.due IS NULL OR tie.due = 'relink' THEN 'relink'
  ELSE 'link'
END
