"""The fixed split of the labelled Wikinews articles: errors are read in one half, the other is scored."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Literal

Half = Literal["development", "test"]
_SEED = "eventkb-central-1"


def halves(ids: Iterable[str]) -> dict[str, Half]:
    """Give each id its half. The result depends on the set of ids alone, not on their order."""
    shuffled = sorted(set(ids), key=lambda id_: sha256(f"{_SEED}:{id_}".encode()).digest())
    middle = len(shuffled) // 2
    return {id_: "development" if place < middle else "test" for place, id_ in enumerate(shuffled)}
