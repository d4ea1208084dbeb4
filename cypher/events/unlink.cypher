// Deletes the edges that these articles stated, and returns where they led.
CYPHER replan=skip
UNWIND $articles AS article
MATCH (page:_Page {title: article.title}) USING INDEX page:_Page(title)
SET page.linked = article.linked
WITH article
MATCH (event:Event:_EventKB {title: article.title}) USING INDEX event:Event(title)
MATCH (event)-[edge:LINKS_TO|SUB_EVENT_OF]->(target:_EventKB)
WHERE edge:LINKS_TO OR edge.source = 'infobox'
DELETE edge
RETURN DISTINCT article.title AS title, target.title AS target
