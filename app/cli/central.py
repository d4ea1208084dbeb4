"""Commands that name, train and score central events."""
