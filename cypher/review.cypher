// The predictions most worth a look: the doubtful ones, and those that carry many sub-events along.
// :param min_confidence => 0.0
// :param limit => 20
MATCH (child:_EventKB)-[guess:PREDICTED_SUB_EVENT_OF]->() USING SCAN guess:PREDICTED_SUB_EVENT_OF
WHERE guess.confidence >= $min_confidence
WITH guess, COUNT { (child)<-[:SUB_EVENT_OF|PREDICTED_SUB_EVENT_OF]-() } AS children
// Titles only break ties, and reading them costs more than all the rest: so first keep the best groups of equals.
WITH (1 - guess.confidence) * (1 + log(1 + children)) AS worth, collect([guess, children]) AS equals
ORDER BY worth DESC
LIMIT $limit
UNWIND equals AS equal
WITH worth, equal[0] AS guess, equal[1] AS children
WITH worth, children, guess, startNode(guess) AS child, endNode(guess) AS parent
ORDER BY worth DESC, child.title, parent.title
LIMIT $limit
RETURN child.title AS child, parent.title AS parent, parent.stub AS stub, guess.confidence AS confidence,
       children, guess.evidence AS evidence, coalesce(guess.url, child.url) AS url
