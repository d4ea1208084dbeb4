"""The command that brings every prediction up to date."""
