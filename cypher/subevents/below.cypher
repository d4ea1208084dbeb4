// The events that are stated or guessed to be directly part of these.
UNWIND $titles AS title
CALL (title) {
  MATCH (event:Event:_EventKB {title: title}) USING INDEX event:Event(title)
  MATCH (event)<-[:SUB_EVENT_OF]-(child:_EventKB)
  RETURN child
  UNION ALL
  MATCH (scored:_Scored {title: title}) USING INDEX scored:_Scored(title)
  MATCH (scored)<-[:_GUESS]-(child)
  RETURN child
}
RETURN collect(DISTINCT child.title) AS titles
