"""How likely two documents are to report one occurrence: a logistic regression over their signatures."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from eventkb.dates import ordinal
from eventkb.drafts import draft_of
from eventkb.errors import InputError
from eventkb.inference.encoder import Floats
from eventkb.inference.linking.signatures import FEATURES, compare
from eventkb.stories import Member

# The corpus has no publication dates, so their effect is set, not learned.
_NEWS_CYCLE = 10  # days; each doubling of the gap beyond it costs as much again
_COST_OF_DOUBLING = 1.0
# Neither makes up for the other: two fires in two countries, or a fire and a vote in one town.
_NEEDED = {"names": (0.0, 0.25), "lead": (0.35, 0.55)}


class Likeness(NamedTuple):
    """The model's weights, in the order of `FEATURES`."""

    weights: list[float]
    bias: float

    @classmethod
    def load(cls, path: Path) -> "Likeness":
        try:
            stored = json.loads(path.read_bytes())
            return cls([float(stored[name]) for name in FEATURES], float(stored["bias"]))
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"{path} is not a story model. Delete it, or run `train stories` again."
            ) from error

    def save(self, path: Path) -> None:
        stored = zip((*FEATURES, "bias"), (*self.weights, self.bias), strict=True)
        with draft_of(path) as draft:
            draft.write_text(json.dumps({name: round(value, 2) for name, value in stored}, indent=2) + "\n")

    def between(self, members: Sequence[Member], rows: Sequence[int] | None = None) -> Floats:
        """The probability between the members at `rows` (default: all) and every member."""
        chosen = slice(None) if rows is None else list(rows)
        odds: Any = self.bias
        trust: Any = 1.0
        features = compare([member.signature for member in members], rows)
        for name, weight, values in zip(FEATURES, self.weights, features, strict=True):
            odds = odds + weight * values
            if name in _NEEDED:
                none, enough = _NEEDED[name]
                trust = trust * np.clip((values - none) / (enough - none), 0, 1)
        days = np.array([ordinal(member.day) if member.day else np.nan for member in members], np.float32)
        cycles = np.fmax(np.abs(days[chosen, None] - days) / _NEWS_CYCLE, 1)
        result: Floats = trust * expit(odds - _COST_OF_DOUBLING * np.log2(cycles))
        # Where both central events are in the graph, it has the last word.
        numbers = {member.event: number for number, member in enumerate(members) if member.event}
        events = np.array([numbers.get(member.event or "", -1) for member in members])
        known = (events[chosen, None] >= 0) & (events >= 0)
        result[known] = (events[chosen, None] == events)[known]
        return result
