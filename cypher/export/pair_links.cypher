// For each of these pairs of titles, the links between the two articles, both ways and in reading order.
UNWIND range(0, size($pairs) - 1) AS number
MATCH (a:Event:_EventKB {title: $pairs[number][0]}) USING INDEX a:Event(title)
MATCH (b:Event:_EventKB {title: $pairs[number][1]}) USING INDEX b:Event(title)
RETURN number,
       COLLECT {
         MATCH (a)-[link:LINKS_TO]->(b)
         RETURN link {.sentence, .start, .end, .section, .kind} ORDER BY link.position
       } AS a_to_b,
       COLLECT {
         MATCH (b)-[link:LINKS_TO]->(a)
         RETURN link {.sentence, .start, .end, .section, .kind} ORDER BY link.position
       } AS b_to_a
