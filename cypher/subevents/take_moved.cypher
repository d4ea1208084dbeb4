// The events whose possible parents have changed; they lose the mark.
MATCH (scored:_Scored) USING INDEX scored:_Scored(moved)
WHERE scored.moved = true
REMOVE scored.moved
RETURN scored.title AS title
