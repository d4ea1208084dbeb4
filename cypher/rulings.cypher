// Every pair that the user has confirmed or rejected.
MATCH (child:Event:_EventKB)-[edge:SUB_EVENT_OF|NOT_SUB_EVENT_OF]->(parent:Event:_EventKB)
WHERE edge:NOT_SUB_EVENT_OF OR edge.source = 'user'
RETURN child.title AS child, parent.title AS parent,
       CASE WHEN edge:SUB_EVENT_OF THEN 'confirmed' ELSE 'rejected' END AS ruling
ORDER BY child, parent
