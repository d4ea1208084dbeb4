// Events, or null for those that are gone, with the texts of the links to them and what they were last indexed by.
// An event with more than $most links has redirects for its names, and reading them all would take too long.
UNWIND $titles AS title
OPTIONAL MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
OPTIONAL MATCH (target:_Target {title: title}) USING INDEX SEEK target:_Target(title)
WITH title, event, target, COUNT { (event)<-[:LINKS_TO]-() } <= $most AS is_read
CALL (event, is_read) {
  WITH event WHERE is_read
  MATCH (event)<-[link:LINKS_TO]-(source:_EventKB)
  WITH substring(link.sentence, link.start, link.end - link.start) AS text, count(DISTINCT source) AS uses
  RETURN collect([text, uses]) AS link_texts
}
RETURN title, event {.*, categories: null} AS event, target.keys AS keys, target.anchors AS anchors, link_texts
