"""Errors whose message is written for the user; the command line prints them without a traceback."""

from collections.abc import Sequence


class EventKBError(Exception):
    """Base of every error that eventkb raises on purpose."""


class InputError(EventKBError):
    """A file or an argument cannot be used."""


class DatabaseError(EventKBError):
    """The database cannot be reached, started or used."""


class QueryError(EventKBError):
    """A user's Cypher is invalid, refused or too slow."""


class NotFoundError(EventKBError):
    """No event or document has that name."""

    def __init__(self, message: str, suggestions: Sequence[str] = ()) -> None:
        self.suggestions = list(suggestions)
        hint = f" Did you mean: {'; '.join(suggestions)}?" if suggestions else ""
        super().__init__(message + hint)
