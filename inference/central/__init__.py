"""The central event of a news article."""
