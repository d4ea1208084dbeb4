// Those of these titles that are events or redirects.
CYPHER replan=skip
UNWIND $titles AS title
MATCH (page:_Page {title: title}) USING INDEX page:_Page(title)
WHERE page.target IS NOT NULL OR page.role = 'event'
RETURN title, page.target AS target
