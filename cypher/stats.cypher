// How many of each thing the knowledge base holds.
// The database keeps a tally for one label alone. It serves for nodes too, unless some are other people's.
WITH COUNT { () } = COUNT { (:_EventKB) } AS all_ours
CALL () {
  MATCH (stub:Event:_EventKB {stub: true}) USING INDEX stub:Event(stub)
  RETURN count(*) AS stubs
}
RETURN CASE WHEN all_ours THEN COUNT { (:Event) } ELSE COUNT { (:Event:_EventKB) } END - stubs AS events, stubs,
       COUNT { (:_EventKB)-[:SUB_EVENT_OF]->() } AS stated_edges,
       COUNT { (:_EventKB)-[:PREDICTED_SUB_EVENT_OF]->() } AS predicted_edges,
       COUNT { (:_EventKB)-[:NOT_SUB_EVENT_OF]->() } AS rejected_edges,
       COUNT { (:_EventKB)-[:LINKS_TO]->() } AS links,
       CASE WHEN all_ours THEN COUNT { (:Document) } ELSE COUNT { (:Document:_EventKB) } END AS documents,
       COUNT { (:_EventKB)-[:HAS_CHAIN]->() } AS chains,
       COUNT { (:_EventKB)-[:IN_CHAIN]->() } AS mentions,
       COUNT { (:_EventKB)-[:CENTRAL_EVENT]->() } AS central_events,
       COUNT { (:_EventKB)-[:REFERS_TO]->() } AS linked_chains,
       CASE WHEN all_ours THEN COUNT { (:Story) } ELSE COUNT { (:Story:_EventKB) } END AS stories
