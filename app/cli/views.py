"""Commands that open Neo4j Browser."""
