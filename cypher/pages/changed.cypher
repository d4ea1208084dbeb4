// The clock, and the events that were changed or removed after a tick.
MATCH (format:_Format:_EventKB)
WITH format.tick AS now
RETURN now, COLLECT {
  MATCH (page:_Page) USING INDEX page:_Page(tick)
  WHERE page.tick > $tick
  RETURN page.title
} AS titles
