// The predictions most worth a look: the doubtful ones, and those that carry many sub-events along.
// :param min_confidence => 0.0
// :param limit => 20
MATCH (child:Event:_EventKB)-[guess:PREDICTED_SUB_EVENT_OF]->(parent:Event:_EventKB)
WHERE guess.confidence >= $min_confidence
WITH child, guess, parent,
     COUNT { (child)<-[:SUB_EVENT_OF]-() } + COUNT { (child)<-[:PREDICTED_SUB_EVENT_OF]-() } AS children
ORDER BY (1 - guess.confidence) * (1 + log(1 + children)) DESC, child.title, parent.title
LIMIT $limit
RETURN child.title AS child, parent.title AS parent, parent.stub AS stub, guess.confidence AS confidence,
       children, guess.evidence AS evidence, coalesce(guess.url, child.url) AS url
