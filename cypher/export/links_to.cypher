// Every link between two events' articles.
MATCH (article:Event:_EventKB)-[link:LINKS_TO]->(event:_EventKB)
RETURN article.title AS source, event.title AS target, false AS predicted, link.sentence AS sentence,
       link.start AS start, link.end AS end, link.section AS section, link.kind AS kind
