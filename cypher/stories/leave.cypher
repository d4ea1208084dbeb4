// Takes documents out of their stories. Those that were grouped with them are to be grouped again.
UNWIND $ids AS id
MATCH (tie:_Tie:_EventKB {id: id}) USING INDEX SEEK tie:_Tie(id)
WITH collect(tie) AS ties, collect(DISTINCT tie.group) AS groups
FOREACH (tie IN ties | DELETE tie)
WITH groups
UNWIND groups AS group
MATCH (other:_Tie:_EventKB {group: group}) USING INDEX SEEK other:_Tie(group)
SET other.due = CASE coalesce(other.due, '') WHEN '' THEN 'group' WHEN 'relink' THEN 'link' ELSE other.due END
