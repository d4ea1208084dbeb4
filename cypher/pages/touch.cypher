// Notes that these events have changed, for the models that work incrementally.
CYPHER replan=skip
MATCH (format:_Format:_EventKB)
SET format.tick = format.tick + 1
WITH format.tick AS tick
UNWIND $titles AS title
MATCH (page:_Page {title: title}) USING INDEX page:_Page(title)
SET page.tick = tick
