// Documents whose central event is linked to one of these events: those of the earlier titles first, then by date.
UNWIND range(0, size($titles) - 1) AS rank
MATCH (event:Event:_EventKB {title: $titles[rank]}) USING INDEX event:Event(title)
CALL (event) {
  MATCH (event)<-[link:REFERS_TO]-()<-[:CENTRAL_EVENT]-(document:_EventKB)
  WHERE link.confidence >= $min_confidence AND (NOT $dated OR $first_day <= document.day <= $last_day)
  RETURN document, link LIMIT $reach
}
RETURN document.id AS id, coalesce(document.title, '') AS title, document.date AS date, document.url AS url,
       event.title AS event, link.confidence AS confidence
ORDER BY rank, date, id
LIMIT $limit
