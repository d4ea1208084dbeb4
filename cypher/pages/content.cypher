// Everything that these articles name, whether or not it is an event.
CYPHER replan=skip
UNWIND $titles AS title
MATCH (page:_Page {title: title}) USING INDEX page:_Page(title)
WHERE page.content IS NOT NULL
RETURN title, page.content AS content
