"""The local Neo4j server that eventkb fetches, configures and runs."""
