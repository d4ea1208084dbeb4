// Deletes the guesses between these pairs, and marks their children as moved.
UNWIND $pairs AS pair
MATCH (a:_Scored {title: pair[0]}) USING INDEX a:_Scored(title)
MATCH (b:_Scored {title: pair[1]}) USING INDEX b:_Scored(title)
WITH a, b
MATCH (a)-[guess:_GUESS]-(b)
WITH guess, startNode(guess) AS child
SET child.moved = true
DELETE guess
