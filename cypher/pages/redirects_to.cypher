// The redirects that point at these titles.
CYPHER replan=skip
UNWIND $titles AS target
MATCH (page:_Page {target: target}) USING INDEX page:_Page(target)
RETURN target, page.title AS title
