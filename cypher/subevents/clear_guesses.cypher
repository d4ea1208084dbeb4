// Deletes the guesses between these pairs, and marks their children as moved.
UNWIND $pairs AS pair
// From the child's side only: an event has few guessed parents, but a hub has thousands of children.
UNWIND [pair, reverse(pair)] AS ends
MATCH (child:_Scored {title: ends[0]}) USING INDEX child:_Scored(title)
UNWIND [(child)-[guess:_GUESS]->(parent) WHERE parent.title = ends[1] | guess] AS guess
SET child.moved = true
DELETE guess
