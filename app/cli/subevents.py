"""Commands that train, run and score the sub-event model."""
