// The label of each candidate pair by the closure of stated edges: sub (a is part of b), sup (b is part of a) or none.
// A pair has one only if both events have a stated parent or are one, or if the user ruled on it (`ruled`).
// A list in `titles` keeps to the pairs among those events; one in `hidden` leaves out those events and their edges.
// :param titles => null
// :param hidden => null
CALL () {
  WITH $titles AS titles WHERE titles IS NULL
  MATCH (a:Event:_EventKB)
  RETURN a
  UNION ALL
  UNWIND $titles AS title
  MATCH (a:Event:_EventKB {title: title}) USING INDEX a:Event(title)
  RETURN a
}
WITH a WHERE NOT a.title IN coalesce($hidden, [])
CALL (a) {
  MATCH (a)-[edges:SUB_EVENT_OF*1..]->(ancestor)
  WHERE all(edge IN edges WHERE NOT endNode(edge).title IN coalesce($hidden, []))
  WITH DISTINCT ancestor
  RETURN collect(ancestor) AS above_a
}
CALL (a) {
  MATCH (a)-[:LINKS_TO]->(b:Event:_EventKB)
  WITH DISTINCT b
  WHERE ($titles IS NULL OR b.title IN $titles) AND NOT b.title IN coalesce($hidden, [])
    AND (a.title < b.title OR NOT EXISTS { (b)-[:LINKS_TO]->(a) })
  RETURN b
}
CALL (b) {
  MATCH (b)-[edges:SUB_EVENT_OF*1..]->(ancestor)
  WHERE all(edge IN edges WHERE NOT endNode(edge).title IN coalesce($hidden, []))
  WITH DISTINCT ancestor
  RETURN collect(ancestor) AS above_b
}
WITH a, b,
     b IN above_a AND NOT EXISTS { (a)-[:NOT_SUB_EVENT_OF]->(b) } AS sub,
     a IN above_b AND NOT EXISTS { (b)-[:NOT_SUB_EVENT_OF]->(a) } AS sup,
     EXISTS { (a)-[:NOT_SUB_EVENT_OF]-(b) } OR EXISTS { (a)-[:SUB_EVENT_OF {source: 'user'}]-(b) } AS ruled
// Events in a cycle are each part of the other, which is no label.
WHERE NOT (sub AND sup) AND (ruled OR all(event IN [a, b] WHERE EXISTS {
  MATCH (event)-[:SUB_EVENT_OF]-(relative) WHERE NOT relative.title IN coalesce($hidden, [])
}))
RETURN a.title AS a, b.title AS b, CASE WHEN sub THEN 'sub' WHEN sup THEN 'sup' ELSE 'none' END AS label, ruled
