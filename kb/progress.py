"""Progress and notices for long steps. Silent in a library, unless a `Reporter` is installed."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Advance = Callable[[int], None]
Reporter = Callable[[str, int | None], AbstractContextManager[Advance]]

log = logging.getLogger("eventkb")


@contextmanager
def _silent(description: str, total: int | None) -> Iterator[Advance]:
    yield lambda amount: None


_reporter: Reporter = _silent


def report_to(reporter: Reporter) -> None:
    """Show every later step through `reporter`."""
    global _reporter
    _reporter = reporter


def step(description: str, total: int | None = None) -> AbstractContextManager[Advance]:
    """Announce a long step: `with step("Parsing", 10) as advance: advance(1)`."""
    return _reporter(description, total)
