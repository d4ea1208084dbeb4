"""Event mentions, coreference chains, sub-events and realis in news."""
