// Some articles whose edges may be out of date.
CYPHER replan=skip
MATCH (page:_Stale:_EventKB) USING SCAN page:_Stale
WITH page LIMIT $limit
REMOVE page:_Stale
RETURN page.title AS title, page.content AS content, page.linked AS linked
