"""Commands that tie news to events and to stories."""
