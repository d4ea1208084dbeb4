// Every news document.
MATCH (document:Document:_EventKB)
RETURN 'document:' + document.id AS id, document.title AS title, document.date AS date, document.url AS url,
       document.text AS text
