// The evidence for edges given as [child, parent]: a prediction's sentence, or the child's first link to the parent.
// :param pairs => [['Battle of Dunkirk', 'Battle of France']]
UNWIND $pairs AS pair
MATCH (child:Event:_EventKB {title: pair[0]}) USING INDEX child:Event(title)
MATCH (child)-[edge:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF]->(parent)
WHERE parent.title = pair[1]
OPTIONAL CALL (edge, child, parent) {
  WITH child, parent WHERE edge:SUB_EVENT_OF
  MATCH (child)-[link:LINKS_TO {kind: 'prose'}]->(parent)
  RETURN link ORDER BY link.position LIMIT 1
}
RETURN child.title AS child, parent.title AS parent, coalesce(edge.source, 'predicted') AS source,
       coalesce(edge.evidence, link.sentence) AS sentence,
       coalesce(edge.section, link.section, CASE edge.source WHEN 'infobox' THEN 'Infobox' END) AS section,
       coalesce(edge.url, child.url) AS url
