"""Commands that search, query and export the knowledge base."""
