// The events that have one of these keys, that one of these titles redirects to, or that best match a search.
// With `dated`, only those under way in the period.
CALL () {
  UNWIND $keys AS key
  MATCH (event:Event {key: key}) USING INDEX event:Event(key)
  RETURN event
  UNION
  UNWIND $titles AS title
  MATCH (page:_Page {title: title}) USING INDEX page:_Page(title)
  MATCH (event:Event {title: page.target}) USING INDEX event:Event(title)
  RETURN event
  UNION
  UNWIND $searches AS search
  CALL (search) {
    CALL db.index.fulltext.queryNodes('eventkb_event_text', search, {limit: $limit * CASE WHEN $dated THEN 500 ELSE 5 END})
    YIELD node
    WHERE node:_EventKB AND (NOT $dated OR (node.start <= $last_day AND node.end >= $first_day))
    RETURN node AS event LIMIT $limit
  }
  RETURN event
}
WITH event WHERE event:_EventKB AND (NOT $dated OR (event.start <= $last_day AND event.end >= $first_day))
RETURN [
  event.title, event.aliases + event.names, event.kind, event.stub, event.dates, event.start, event.end,
  event.place, event.summary, event.url,
  COUNT { (event)<-[:SUB_EVENT_OF]-() } + COUNT { (event)<-[:PREDICTED_SUB_EVENT_OF]-() },
  COUNT { (event)<-[:LINKS_TO]-() }
] AS event
