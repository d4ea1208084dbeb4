"""Pictures of the graph: self-contained pages and Neo4j Browser."""
