// Indexes events under their keys, with the texts of the links to them. An event that is gone has none.
UNWIND $targets AS row
MERGE (target:_Target:_EventKB {title: row.title})
SET target.keys = row.keys, target.anchors = row.anchors
WITH target WHERE target.keys IS NULL
DELETE target
