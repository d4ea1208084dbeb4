"""Runs a method's reads in one transaction: opening and closing one costs twice as much as a small query."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

import neo4j

from eventkb.database import Database, Row, Transaction
from eventkb.store.base import Store

S = TypeVar("S", bound=Store)
P = ParamSpec("P")
T = TypeVar("T")


class _Reader(Database):
    def __init__(self, database: Database, tx: Transaction) -> None:
        super().__init__(database.server)
        self._tx = tx

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        return self._tx.run(name, **parameters)


def in_one_transaction(method: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T]:
    """For a method that only calls `db.read`. It may be run again after a failure."""

    @wraps(method)
    def together(self: S, /, *arguments: P.args, **options: P.kwargs) -> T:
        if type(self.db) is not Database:  # a view, and so in a transaction already
            return method(self, *arguments, **options)

        def work(tx: neo4j.ManagedTransaction) -> T:
            view = copy(self)
            view.db = _Reader(self.db, Transaction(tx))
            return method(view, *arguments, **options)

        with self.db.session("READ") as session:
            return session.execute_read(work)

    return together
