// The events of a period that matter most to a question, among the first $reach that start in it or just before.
MATCH (event:Event) USING INDEX event:Event(start)
WHERE $first_day - 100 <= event.start <= $last_day AND event.end >= $first_day AND event:_EventKB
WITH event LIMIT $reach
WITH event, toLower(event.title + ' ' + event.kind + ' ' + coalesce(event.place, '')) AS words
ORDER BY 3 * size([stem IN $stems WHERE words CONTAINS stem])
         + CASE WHEN event.start >= $first_day AND event.end <= $last_day THEN 2 ELSE 0 END
         + log(1 + COUNT { (event)<-[:LINKS_TO]-() }) DESC, event.title
LIMIT $limit
RETURN event.title AS title, event.dates AS dates, event.start AS start, false AS predicted, event.stub AS stub
