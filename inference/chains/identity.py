"""What rules out that two mentions name one event, however alike their words are."""

from typing import NamedTuple

from spacy.tokens import Token

from eventkb.inference.chains.names import Name, differ, event_name
from eventkb.inference.chains.parsing import Indexes, Parse
from eventkb.inference.chains.settings import Setting, settings

_ANOTHER = frozenset(["another", "separate", "unrelated", "different"])
_ANOTHER_AFTER_A = frozenset(["second", "third", "similar", "previous", "earlier", "later", "subsequent"])


class Clues(NamedTuple):
    """What one mention says about which event it is."""

    name: Name
    years: frozenset[str]
    times: frozenset[str]
    places: frozenset[str]
    recent: bool  # "on Monday"
    distant: bool  # "in 2014", "in March", "last year"

    def contradict(self, other: "Clues") -> bool:
        """Other names or years, a day against a distant time, or another time and another place."""
        return (
            differ(self.name, other.name)
            or _clash(self.years, other.years)
            or (self.recent and other.distant)
            or (self.distant and other.recent)
            or (_clash(self.times, other.times) and _clash(self.places, other.places))
        )


class Identity(NamedTuple):
    """What the mentions of a chain say about which event it is."""

    clues: frozenset[Clues]
    first_plain: float  # the first token of the text that names it without "another" or the like
    last_contrast: float  # the last token that sets it apart from what came before: "a separate attack"

    def merge(self, other: "Identity") -> "Identity | None":
        """The identity of both chains together; None if they are different events."""
        first_plain = min(self.first_plain, other.first_plain)
        last_contrast = max(self.last_contrast, other.last_contrast)
        if first_plain < last_contrast or any(a.contradict(b) for a in self.clues for b in other.clues):
            return None
        return Identity(self.clues | other.clues, first_plain, last_contrast)


def identities(parse: Parse, heads: Indexes) -> list[Identity]:
    """One for each mention."""
    found = []
    for head, setting in zip(heads.tolist(), settings(parse, heads), strict=True):
        words = {child.lower_ for child in parse.tokens[head].lefts}
        contrasts = words & _ANOTHER or (words & {"a", "an"} and words & _ANOTHER_AFTER_A)
        # The headline sums up the text, so it does not count as coming before it.
        plain = not contrasts and parse.field(head) == "text"
        clues = frozenset([_clues(parse, head, setting)])
        found.append(Identity(clues, head if plain else float("inf"), head if contrasts else float("-inf")))
    return found


def _clues(parse: Parse, head: int, setting: Setting) -> Clues:
    years, days, periods, places = (frozenset(parse.lemmas[index] for index in part) for part in setting)
    return Clues(
        name=event_name(parse, head) or frozenset(),
        years=years,
        times=years | days | periods,
        places=places,
        recent=bool(days) and not (years or periods),
        distant=not days
        and any(_is_distant(parse.tokens[index]) for index in setting.years + setting.periods),
    )


def _is_distant(time: Token) -> bool:
    if time.lower_ in ("month", "year"):
        return any(child.lower_ == "last" for child in time.lefts)
    return time.dep_ == "pobj" and time.head.lower_ == "in"


def _clash(first: frozenset[str], second: frozenset[str]) -> bool:
    return bool(first and second) and first.isdisjoint(second)
