// What is known of these titles. A page without a version is only a name that waits.
CYPHER replan=skip
UNWIND $titles AS title
MATCH (page:_Page {title: title}) USING INDEX page:_Page(title)
RETURN title, page.version AS version, page.target AS target, page.role AS role
