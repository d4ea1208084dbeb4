// The shortest path from an event up to another, by stated edges if there is one. `evidence` explains each step.
// :param child => 'Battle of Dunkirk'
// :param parent => 'World War II'
// :param stated_only => false
// :param min_confidence => 0.0
MATCH (bottom:Event:_EventKB {title: $child}) USING INDEX bottom:Event(title)
MATCH (top:Event:_EventKB {title: $parent}) USING INDEX top:Event(title)
WITH bottom, top WHERE bottom <> top
OPTIONAL MATCH stated = shortestPath((bottom)-[:SUB_EVENT_OF*]->(top))
OPTIONAL CALL (bottom, top, stated) {
  WITH bottom, top WHERE stated IS NULL AND NOT $stated_only
  MATCH likely = shortestPath((bottom)-[edges:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF*]->(top))
  WHERE all(edge IN edges WHERE coalesce(edge.confidence, 1.0) >= $min_confidence)
  RETURN likely
}
WITH relationships(coalesce(stated, likely)) AS edges
WHERE edges IS NOT NULL
UNWIND range(0, size(edges) - 1) AS step
WITH step, edges[step] AS edge
WITH step, edge, startNode(edge) AS child, endNode(edge) AS parent
RETURN child.title AS child, parent.title AS parent, parent.stub AS stub,
       coalesce(edge.source, 'predicted') AS source, edge.confidence AS confidence
ORDER BY step
