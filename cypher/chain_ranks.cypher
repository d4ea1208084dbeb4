// The chains of documents with their size, stretch, position and enriched size, and the rank by each.
// Ranks count within a document, and ties run 1, 2, 2, 4. The headline is sentence 0.
// Enriched size is the number of mentions plus the number of sub-events at any depth.
// :param documents => ['harbour-sit-in']
UNWIND $documents AS id
MATCH (d:Document:_EventKB {id: id}) USING INDEX SEEK d:Document(id)
CALL (d) {
  MATCH (d)-[:HAS_CHAIN]->(c)<-[:IN_CHAIN]-(m)
  WHERE c.by_name IS NULL  // not those that linking made
  WITH c, count(m) AS size, min(m.sentence) AS first, max(m.sentence) AS last
  CALL (c) {
    MATCH (c)<-[:SUB_CHAIN_OF*1..]-(part)
    WITH DISTINCT c, part
    WHERE part <> c
    RETURN count(part) AS parts
  }
  WITH collect({chain: c.number, name: c.name, realis: c.realis}) AS chains,
       collect(size) AS sizes, collect(last - first) AS stretches,
       collect(first) AS positions, collect(size + parts) AS enriched
  UNWIND range(0, size(chains) - 1) AS i
  RETURN chains[i] AS chain, sizes[i] AS size, stretches[i] AS stretch, positions[i] AS position,
         enriched[i] AS enriched_size,
         1 + size([other IN sizes WHERE other > sizes[i]]) AS size_rank,
         1 + size([other IN stretches WHERE other > stretches[i]]) AS stretch_rank,
         1 + size([other IN positions WHERE other < positions[i]]) AS position_rank,
         1 + size([other IN enriched WHERE other > enriched[i]]) AS enriched_size_rank
}
RETURN d.id AS document, chain.chain AS chain, chain.name AS name, chain.realis AS realis,
       size, stretch, position, enriched_size,
       size_rank, stretch_rank, position_rank, enriched_size_rank
ORDER BY document, chain
