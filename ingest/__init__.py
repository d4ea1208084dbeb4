"""Sources to domain types."""
