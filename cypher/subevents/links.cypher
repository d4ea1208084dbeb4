// The links both ways of those pairs that have any, and whose known dates overlap.
UNWIND $pairs AS pair
MATCH (a:Event:_EventKB {title: pair[0]}) USING INDEX a:Event(title)
MATCH (b:Event:_EventKB {title: pair[1]}) USING INDEX b:Event(title)
WHERE coalesce(a.start <= b.end AND b.start <= a.end, true)
WITH pair, [ends IN [[a, b], [b, a]] | COLLECT {
  WITH ends[0] AS source, ends[1] AS target
  MATCH (source)-[link:LINKS_TO]->(target)
  RETURN [link.sentence, link.start, link.end, link.section, link.subsection, link.kind, link.position]
  ORDER BY link.position
}] AS links
WHERE links <> [[], []]
RETURN pair, links
