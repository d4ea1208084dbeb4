"""News chains to Wikipedia events, and documents to stories."""
