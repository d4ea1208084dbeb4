// What the articles of these events say, and the digest of what was last scored. Stubs have no row.
UNWIND $titles AS title
MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
WHERE NOT event.stub
OPTIONAL MATCH (scored:_Scored {title: title}) USING INDEX scored:_Scored(title)
RETURN title, coalesce(event.summary, '') AS summary, event.names AS names, event.categories AS categories,
       event.kind AS kind, event.infobox IS NOT NULL AS infobox, event.start AS start, event.end AS end,
       event.prose_start AS prose_start, event.prose_end AS prose_end, scored.digest AS digest
