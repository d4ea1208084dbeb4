// Every pair of events of which one article links to the other, once, with the links both ways.
// A list in `titles` keeps to the pairs among those events.
// :param titles => null
CALL () {
  WITH $titles AS titles WHERE titles IS NULL
  MATCH (a:Event:_EventKB)
  RETURN a
  UNION ALL
  UNWIND $titles AS title
  MATCH (a:Event:_EventKB {title: title}) USING INDEX a:Event(title)
  RETURN a
}
CALL (a) {
  MATCH (a)-[link:LINKS_TO]->(b:Event:_EventKB)
  WHERE $titles IS NULL OR b.title IN $titles
  WITH b, link ORDER BY link.position
  RETURN b, collect(properties(link)) AS a_to_b
}
WITH a, b, a_to_b,
     COLLECT { MATCH (b)-[link:LINKS_TO]->(a) RETURN properties(link) ORDER BY link.position } AS b_to_a
WHERE b_to_a = [] OR a.title < b.title
RETURN a.title AS a, b.title AS b, a_to_b, b_to_a
