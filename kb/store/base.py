"""What the parts of `KnowledgeBase` share."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Concatenate, ParamSpec, Self, TypeVar

from eventkb.database import Database


class Store:
    """A part of `KnowledgeBase`: the reads and writes of one subject."""

    db: Database

    def _on(self, db: Database) -> Self:
        view = copy(self)
        view.db = db
        return view


S = TypeVar("S", bound=Store)
P = ParamSpec("P")
T = TypeVar("T")


def in_one_transaction(method: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """For a method that reads several times: a transaction costs twice as much as a small query."""

    @wraps(method)
    def together(self: S, /, *arguments: P.args, **options: P.kwargs) -> T:
        return self.db.together(lambda db: method(self._on(db), *arguments, **options))

    return together
