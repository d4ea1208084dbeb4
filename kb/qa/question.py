"""What a question asks: about which events, in which period, and whether for a list."""

import re
from collections.abc import Mapping, Sequence
from itertools import permutations

from eventkb.qa.matching import Candidate, Match, Matcher
from eventkb.qa.periods import Period, mentioned_period
from eventkb.qa.words import stem

_ASKS_FOR_A_LIST = re.compile(
    r"\b(?:happen\w*|(?:went|going|go) on|took place|occurred|list|timeline|involved?|included?|made up"
    r"|consist\w*|(?:sub-?)?events|(?:which|what|main|major|all)(?: \w+)? (?!was|is|does|has)\w+[^s\W]s)\b"
    r"|\b(?:battles|sieges|operations|campaigns|phases|parts|storms|matches|rounds) (?:of|in|during)\b",
    re.IGNORECASE,
)
_ASKS_IF_PART = re.compile(r"\b(?:part of|belongs?|during|within|under)\b", re.IGNORECASE)
_RELATED = 6

Above = Mapping[str, set[str]]  # the titles of each event's ancestors


class Question:
    """A question, read in the light of the events that match it."""

    def __init__(self, matcher: Matcher, matches: Sequence[Match], period: Period | None) -> None:
        self.matcher = matcher
        self._named, others = matcher.choose(matches)
        self._used = {at for match in self._named for at in match.fit.positions}
        self.events = [match.event for match in self._named]
        self.titles = [event.title for event in self.events]
        self.period = period or mentioned_period(matcher.text, " ".join(self.titles))
        self.bounds = self.period or Period()
        self.related = [event for event in others if self.bounds.overlaps(event.start, event.end)][:_RELATED]
        # Beside an event that has no parts, a date only says which one is meant.
        divisible = not self.events or any(event.children for event in self.events)
        self.wants_list = bool((self.period and divisible) or _ASKS_FOR_A_LIST.search(matcher.text))

    def other_stems(self) -> list[str]:
        """The starts of the words that name no event, such as "siege" in "the sieges of the Arn War"."""
        words = enumerate(self.matcher.words)
        return [stem(word) for at, word in words if at not in self._used and word.isalpha()]

    def relevance(self, sentence: str) -> float:
        """The words that name no event say what is asked about it, and so count most."""
        return 3 * self.matcher.overlap(sentence, self._used) + self.matcher.overlap(sentence)

    def wholes(self, above: Above) -> list[str]:
        """The events whose sub-events are asked for. Of a battle and its war, that is the battle."""
        wider = {title for own in self.titles for title in above[own]}
        named = [event.title for event in self.events if event.children and event.title not in wider]
        if named or not self.wants_list:
            return named[:2]
        return _with_children([*self.events, *self.related[:2]])[:1]

    def pairs(self, above: Above) -> list[tuple[str, str]]:
        """The named events of which one is part of the other, or is asked to be."""
        titles = [match.event.title for match in sorted(self._named, key=lambda m: min(m.fit.positions))]
        known = [(child, parent) for child, parent in permutations(titles, 2) if parent in above[child]]
        if not known and len(titles) > 1 and _ASKS_IF_PART.search(self.matcher.text):
            return [(titles[0], titles[-1])]
        return known


def _with_children(events: Sequence[Candidate]) -> list[str]:
    return [event.title for event in events if event.children]
