"""Commands that read Wikipedia."""
