"""Which event is part of which."""
