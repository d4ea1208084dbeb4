// The documents that best match a search. With `dated`, only those published in the period.
CALL db.index.fulltext.queryNodes('eventkb_document_text', $search, {limit: $limit * CASE WHEN $dated THEN 500 ELSE 5 END})
YIELD node
WHERE node:_EventKB AND (NOT $dated OR $first_day <= node.day <= $last_day)
WITH node LIMIT $limit
RETURN coalesce(node.title, '') AS title, node.date AS dates, node.id AS id, node.url AS url,
       left(node.text, 200) + CASE WHEN size(node.text) > 200 THEN '…' ELSE '' END AS summary
