// Indexes events under their keys. An event that is gone has none.
UNWIND $targets AS row
MERGE (target:_Target:_EventKB {title: row.title})
SET target.keys = row.keys
WITH target WHERE target.keys IS NULL
DELETE target
