"""An event knowledge base on Neo4j."""
