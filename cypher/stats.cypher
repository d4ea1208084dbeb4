// How many of each thing the knowledge base holds.
// Edges are counted by one label alone, which the database answers from its own tally.
CALL () {
  MATCH (event:Event:_EventKB)
  RETURN count(CASE WHEN NOT event.stub THEN 1 END) AS events, count(CASE WHEN event.stub THEN 1 END) AS stubs
}
RETURN events, stubs,
       COUNT { (:_EventKB)-[:SUB_EVENT_OF]->() } AS stated_edges,
       COUNT { (:_EventKB)-[:PREDICTED_SUB_EVENT_OF]->() } AS predicted_edges,
       COUNT { (:_EventKB)-[:NOT_SUB_EVENT_OF]->() } AS rejected_edges,
       COUNT { (:_EventKB)-[:LINKS_TO]->() } AS links,
       COUNT { (:Document:_EventKB) } AS documents,
       COUNT { (:_EventKB)-[:HAS_CHAIN]->() } AS chains,
       COUNT { (:_EventKB)-[:IN_CHAIN]->() } AS mentions,
       COUNT { (:_EventKB)-[:CENTRAL_EVENT]->() } AS central_events,
       COUNT { (:_EventKB)-[:REFERS_TO]->() } AS linked_chains,
       COUNT { (:Story:_EventKB) } AS stories
