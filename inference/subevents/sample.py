"""A bounded part of the graph in memory, to train on and to score with."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import Self

from eventkb import KnowledgeBase
from eventkb.pairs import Above, Facts, Guess, Key, Labelled, Pair

MAX_EVENTS = 8000
MAX_PAIRS = 15_000
_RULING_WEIGHT = 5.0


@dataclass(frozen=True, slots=True)
class Sample:
    """Events with their candidate pairs and their stated edges. It holds no labels."""

    facts: Mapping[str, Facts]
    pairs: Sequence[Pair]
    stated: Sequence[Key]

    @classmethod
    def read(cls, kb: KnowledgeBase, seeds: Iterable[str] | None = None) -> Self:
        """All of a small graph; of a large one, what surrounds `seeds`, or else a draw within both limits."""
        limit = MAX_EVENTS
        titles = kb.sample_events(limit, seeds)
        while seeds is None and limit and next(islice(kb.candidates(titles), MAX_PAIRS, None), None):
            limit = limit * 2 // 3
            titles = kb.sample_events(limit)
        facts = {reading.facts.title: reading.facts for reading in kb.readings(titles)}
        stated = sorted(
            (title, parent) for title, above in kb.above(titles).items() for parent in above.stated
        )
        return cls(facts, sorted(kb.candidates(facts)), stated)

    def without_infoboxes(self) -> Self:
        return replace(
            self, facts={title: event.without_infobox() for title, event in self.facts.items()}, stated=()
        )

    def hiding(self, titles: Collection[str]) -> Self:
        """Without the stated edges that touch these events."""
        return replace(
            self, stated=[edge for edge in self.stated if edge[0] not in titles and edge[1] not in titles]
        )

    def labelled(self, labels: Iterable[Labelled]) -> list[Pair]:
        """The candidate pairs that have one of these labels."""
        known = ordered_labels(labels)
        return [pair for pair in self.pairs if (pair.a, pair.b) in known]

    def above(self, guesses: Iterable[Guess]) -> dict[str, Above]:
        """The events as `infer` weighs them: no guess joins two whose known dates do not overlap."""
        stated: dict[str, list[str]] = defaultdict(list)
        guessed: dict[str, dict[str, float]] = defaultdict(dict)
        military: dict[str, set[str]] = defaultdict(set)
        for child, parent in self.stated:
            stated[child].append(parent)
        for guess in guesses:
            if self.facts[guess.child].may_overlap(self.facts[guess.parent]):
                guessed[guess.child][guess.parent] = guess.probability
                if guess.military:
                    military[guess.child].add(guess.parent)
        return {
            title: Above(stated[title], (), guessed[title], military[title])
            for title in sorted({*stated, *guessed})
        }


def ordered_labels(labels: Iterable[Labelled]) -> dict[Key, tuple[bool, float]]:
    """For both orders of each pair, whether the first is part of the second, and how much that counts."""
    ordered = {}
    for a, b, label, ruled in labels:
        weight = _RULING_WEIGHT if ruled else 1.0
        ordered[a, b], ordered[b, a] = (label == "sub", weight), (label == "sup", weight)
    return ordered


def draw(*keys: object) -> float:
    """A number in [0, 1) that looks random, and depends on nothing but `keys`."""
    # A checksum alone is linear, so draws for different purposes would be related.
    return zlib.crc32(str(zlib.crc32(repr(keys).encode())).encode()) / 2**32
