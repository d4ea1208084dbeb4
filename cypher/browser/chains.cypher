// One article with its chains, their sub-chains, and the mentions of its central event.
MATCH (document:Document:_EventKB)-[:CENTRAL_EVENT]->()
WITH document LIMIT 1
MATCH chains = (document)-[:HAS_CHAIN|CENTRAL_EVENT]->(chain)
OPTIONAL MATCH parts = (chain)-[:SUB_CHAIN_OF]->()
OPTIONAL MATCH mentions = (document)-[:CENTRAL_EVENT]->(chain)<-[:IN_CHAIN]-()
RETURN chains, parts, mentions
