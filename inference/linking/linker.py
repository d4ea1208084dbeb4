"""Decides which event, if any, each chain of a document refers to.

A document and an event are compared only if they share a key. The rule is symmetric and reads nothing else
of the graph, so the links do not depend on which came first, and a new event can find its documents.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from eventkb.documents import Chain, Document, Mention, Reference
from eventkb.inference.linking.candidates import Candidate, candidates
from eventkb.inference.linking.described import CentralChain
from eventkb.inference.linking.named import describe
from eventkb.inference.linking.passages import Passages, Sentence
from eventkb.inference.linking.phrases import Phrase, phrases
from eventkb.inference.linking.scorers import Features, Scorers, probabilities
from eventkb.inference.linking.targets import Index, Target
from eventkb.inference.linking.words import stem
from eventkb.stories import Linked

_NAMED, _DESCRIBED = 0.45, 0.7  # the least probabilities; each keeps 95% of the development links right
_NAMED_IN_NEWS = 0.6  # there, a likeness of names is more often chance than in an article on history
_TOO_CLOSE = 0.02


class _Guess(NamedTuple):
    confidence: float
    target: Target
    evidence: str = "date, place, kind and subject"

    def order(self) -> tuple[float, str, str]:
        return -self.confidence, self.target.event.title, self.evidence

    def reference(self, chain: int) -> Reference:
        return Reference(chain, self.target.event.title, round(self.confidence, 3), self.evidence)


_Names = dict[Candidate, _Guess]


class Linker:
    """The links of one analysed document. `central` holds the indexes of its central chains."""

    def __init__(self, document: Document, central: Collection[int] = ()) -> None:
        passages = self.passages = Passages(document)
        self._chains = document.chains or ()
        self._central = {number: CentralChain(self._chains[number], passages) for number in central}
        self._phrases = [
            list(phrases(sentence, passages)) for sentence in (passages.headline, *passages.body)
        ]
        self.keys = {phrase.key for found in self._phrases for phrase in found}
        self.keys.update(*(chain.keys for chain in self._central.values()))

    def named(self, index: Index) -> Iterator[tuple[Candidate, Features]]:
        """Each phrase with each event whose name it may be."""
        for found in self._phrases:
            possible = candidates(found, index, self.passages)
            yield from zip(possible, describe(possible, self.passages), strict=True)

    def described(self, chain: int, index: Index) -> Iterator[tuple[Target, Features]]:
        """Each event that a central chain may describe."""
        central = self._central[chain]
        for target in dict.fromkeys(target for key in central.keys for target in index.get(key, ())):
            if features := central.describe(target):
                yield target, features

    def link(self, index: Index, scorers: Scorers) -> Linked:
        """The best event of each chain that has one, and a new chain for each event named outside them."""
        names = self._names(index, scorers)
        references = []
        used: set[Candidate] = set()
        for number, chain in enumerate(self._chains):
            own = self._upheld(chain, names, is_central=number in self._central)
            guesses = list(own.values())
            if number in self._central:
                used.update(filter(self._central[number].excludes, own))
                guesses = self._descriptions(number, index, scorers)
                # A name that comes only further down is more often a fault of coreference than the subject.
                early = (c for c in own if not guesses or c.phrase.sentence in self.passages.lead)
                guesses = guesses + [own[candidate] for candidate in early if candidate not in used]
            if best := _clearly_best(guesses):
                references.append(best.reference(number))
                used.update(candidate for candidate in own if candidate.target is best.target)
        every = (name for found in names.values() for name in found.items())
        outside = _by_target((c, guess) for c, guess in every if not (c in used or c.is_cue_meant))
        added = []
        for number, found in enumerate(outside, len(self._chains)):
            mentions = tuple(self._mention(candidate.phrase) for candidate in found)
            added.append(Chain(mentions=mentions, name=mentions[0].text))
            references.append(min(found.values(), key=_Guess.order).reference(number))
        return Linked(references, added)

    def _names(self, index: Index, scorers: Scorers) -> dict[Sentence, _Names]:
        """In reading order, the event of each place in the text that clearly has one."""
        found = dict(self.named(index))
        likely: defaultdict[Sentence, _Names] = defaultdict(dict)
        for candidate, score in zip(found, probabilities(scorers.named, found.values()), strict=True):
            if score >= (_NAMED_IN_NEWS if self.passages.is_news else _NAMED):
                evidence = f"{candidate.name.standing.value}: {candidate.phrase}"
                likely[candidate.phrase.sentence][candidate] = _Guess(score, candidate.target, evidence)
        return {sentence: _unrivalled(names) for sentence, names in likely.items()}

    def _descriptions(self, chain: int, index: Index, scorers: Scorers) -> list[_Guess]:
        found = dict(self.described(chain, index))
        guesses = map(_Guess, probabilities(scorers.described, found.values()), found)
        return [guess for guess in guesses if guess.confidence >= _DESCRIBED]

    def _upheld(self, chain: Chain, names: dict[Sentence, _Names], *, is_central: bool) -> _Names:
        """The names of a chain. Coreference can go wrong, so they must outnumber those of anything else."""
        held = {
            mention: (candidate, guess)
            for mention in chain.mentions
            for candidate, guess in names.get(self.passages.at(mention.field, mention.start), {}).items()
            if candidate.place.covers(mention)
        }
        if not held:
            return {}
        own = max(_by_target(held.values()), key=len)
        voters = {mention for mention, (candidate, _) in held.items() if candidate in own}
        others = [mention for mention in chain.mentions if mention not in voters]
        if is_central:  # an article calls its subject many things
            nouns = {stem(mention.text) for mention in voters}
            others = [other for other in others if other.text.istitle() or stem(other.text) in nouns]
        known = next(iter(own)).target.name_words
        against = sum(other in held or not self.passages.name_around(other) <= known for other in others)
        return own if len(voters) > against else {}

    def _mention(self, phrase: Phrase) -> Mention:
        """Its sentence is numbered as the analysis did, by the last mention in it or before it."""
        field = phrase.sentence.field
        earlier = bisect_left(self._sentence_numbers, (phrase.sentence.words[-1].end, 0))
        number = self._sentence_numbers[earlier - 1][1] if earlier else 1
        return Mention(field, phrase.start, phrase.end, str(phrase), number * (field == "text"))

    @cached_property
    def _sentence_numbers(self) -> list[tuple[int, int]]:
        mentions = (mention for chain in self._chains for mention in chain.mentions)
        return sorted((mention.start, mention.sentence) for mention in mentions if mention.field == "text")


def _by_target(names: Iterable[tuple[Candidate, _Guess]]) -> Iterable[_Names]:
    groups: defaultdict[Target, _Names] = defaultdict(dict)
    for candidate, guess in names:
        groups[candidate.target][candidate] = guess
    return groups.values()


def _unrivalled(names: _Names) -> _Names:
    """Of the guesses about the same words of a sentence, the one that is clearly best."""
    return {
        candidate: names[candidate]
        for candidate in sorted(names, key=lambda candidate: candidate.place.first)
        if names[candidate] is _clearly_best(names[c] for c in names if c.place.overlaps(candidate.place))
    }


def _clearly_best(guesses: Iterable[_Guess]) -> _Guess | None:
    ranked = sorted(guesses, key=_Guess.order)
    rival = next((guess.confidence for guess in ranked if guess.target is not ranked[0].target), 0)
    return ranked[0] if ranked and ranked[0].confidence - rival >= _TOO_CLOSE else None
