// The events with this title in any case, and the one that it redirects to.
MATCH (event:Event:_EventKB {key: $key}) USING INDEX event:Event(key)
RETURN properties(event) AS event, false AS redirected
UNION ALL
MATCH (page:_Page {title: $title}) USING INDEX page:_Page(title)
MATCH (event:Event:_EventKB {title: page.target}) USING INDEX event:Event(title)
RETURN properties(event) AS event, true AS redirected
