// The facts that were kept of these events.
UNWIND $titles AS title
MATCH (scored:_Scored {title: title}) USING INDEX scored:_Scored(title)
WHERE scored.facts IS NOT NULL
RETURN scored.facts AS facts
