// Records new titles. Each row is [title, version, target, role].
CYPHER replan=skip
UNWIND $rows AS row
CREATE (:_Page:_EventKB {title: row[0], version: row[1], target: row[2], role: row[3]})
