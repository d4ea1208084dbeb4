// Records newer versions, and drops what the older ones said. Each row is [title, version, target, role].
CYPHER replan=skip
UNWIND $rows AS row
MATCH (page:_Page {title: row[0]}) USING INDEX page:_Page(title)
SET page.version = row[1], page.target = row[2], page.role = row[3]
REMOVE page.wants, page.content, page.linked, page:_Stale
