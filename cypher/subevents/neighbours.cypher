// The events that these link to, now and when last scored, and for those in `rewritten` the events that link to them.
UNWIND $titles AS title
MATCH (scored:_Scored {title: title}) USING INDEX scored:_Scored(title)
OPTIONAL MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
RETURN title, scored.links AS scored_links,
       COLLECT { MATCH (event)-[link:LINKS_TO]->(target:_EventKB) RETURN [target.title, link.position] } AS links,
       CASE WHEN title IN $rewritten
         THEN COLLECT { MATCH (event)<-[:LINKS_TO]-(source:_EventKB) RETURN DISTINCT source.title }
         ELSE [] END AS sources
