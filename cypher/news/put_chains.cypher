// Creates the chains of documents that have none. A sub-chain is [child number, parent number].
UNWIND $documents AS row
MATCH (d:Document:_EventKB {id: row.id}) USING INDEX SEEK d:Document(id)
SET d.chains = size(row.chains)
WITH d, row
CALL (d, row) {
  UNWIND range(0, size(row.chains) - 1) AS number
  WITH d, number, row.chains[number] AS chain
  CREATE (d)-[:HAS_CHAIN]->(c:Chain:_EventKB {number: number, name: chain.name, realis: chain.realis})
  FOREACH (m IN chain.mentions |
    CREATE (:Mention:_EventKB {field: m[0], start: m[1], end: m[2], text: m[3], sentence: m[4]})
           -[:IN_CHAIN]->(c))
  RETURN collect(c) AS chains
}
UNWIND row.sub_chains AS pair
WITH chains[pair[0]] AS child, chains[pair[1]] AS parent
CREATE (child)-[:SUB_CHAIN_OF]->(parent)
