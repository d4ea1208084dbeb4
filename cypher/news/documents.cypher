// Documents with their chains. Mentions are [field, start, end, text, sentence], in reading order.
// Chains that linking made are left out, so that no analysis depends on which events the graph holds.
UNWIND $ids AS id
MATCH (d:Document:_EventKB {id: id}) USING INDEX SEEK d:Document(id)
RETURN d.id AS id, d.title AS title, d.text AS text, d.date AS date, d.url AS url,
       CASE WHEN d.chains IS NOT NULL AND (d.annotated OR $predicted) THEN COLLECT {
         MATCH (d)-[:HAS_CHAIN]->(c) WHERE c.by_name IS NULL
         RETURN {
           name: c.name,
           realis: c.realis,
           parents: [(c)-[:SUB_CHAIN_OF]->(parent) | parent.number],
           mentions: COLLECT {
             MATCH (c)<-[:IN_CHAIN]-(m)
             RETURN [m.field, m.start, m.end, m.text, m.sentence] ORDER BY m.field DESC, m.start, m.end
           }
         } ORDER BY c.number
       } END AS chains,
       CASE WHEN d.annotated THEN COLLECT {
         MATCH (d)-[:HAS_CHAIN]->()<-[:IN_CHAIN]-(a)-[r:RELATED_TO]->(b)
         RETURN [[m IN [a, b] | [m.field, m.start, m.end, m.text, m.sentence]], r.kind] ORDER BY r.number
       } ELSE [] END AS relations
