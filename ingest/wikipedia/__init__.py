"""Wikipedia dumps, saved pages and API replies to articles."""
