// Keeps guesses with their evidence, and marks their children as moved.
UNWIND $guesses AS guess
MATCH (child:_Scored {title: guess.child}) USING INDEX child:_Scored(title)
MATCH (parent:_Scored {title: guess.parent}) USING INDEX parent:_Scored(title)
CREATE (child)-[:_GUESS {
  probability: guess.probability, military: guess.military,
  evidence: guess.evidence, section: guess.section, url: guess.url
}]->(parent)
SET child.moved = true
