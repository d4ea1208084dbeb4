"""Decides which event, if any, each chain of a document refers to.

A document and an event are compared only if they share a key. The rule is symmetric and reads nothing else
of the graph, so the links do not depend on which came first, and a new event can find its documents.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from eventkb.documents import Chain, Document, Mention, Reference
from eventkb.inference.linking.candidates import Candidate, candidates
from eventkb.inference.linking.described import CentralChain
from eventkb.inference.linking.named import describe
from eventkb.inference.linking.passages import Passages
from eventkb.inference.linking.phrases import Phrase, phrases
from eventkb.inference.linking.scorers import Features, Scorers, probabilities
from eventkb.inference.linking.targets import Index, Target
from eventkb.inference.linking.words import stem
from eventkb.store.links import FindEvents, Linked

_NAMED, _DESCRIBED = 0.6, 0.7  # the least probabilities; each keeps 95% of the development links right
_TOO_CLOSE = 0.02

_target = lru_cache(20_000)(Target)  # a batch meets many events of the last one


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
        passages = self._passages = Passages(document)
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
            possible = candidates(found, index, self._passages)
            yield from zip(possible, describe(possible, self._passages), strict=True)

    def described(self, chain: int, index: Index) -> Iterator[tuple[Target, Features]]:
        """Each event that a central chain may describe."""
        central = self._central[chain]
        for target in dict.fromkeys(target for key in central.keys for target in index.get(key, ())):
            if features := central.describe(target):
                yield target, features

    def link(self, index: Index, scorers: Scorers) -> Linked:
        """The best event of each chain that has one, and a new chain for each event named outside them."""
        names = self._names(index, scorers)
        unused = {candidate: guess for candidate, guess in names.items() if not candidate.is_cue_meant}
        references = []
        for number, chain in enumerate(self._chains):
            own = self._upheld(chain, names)
            guesses = list(own.values())
            if central := self._central.get(number):
                stale = [candidate for candidate in own if central.excludes(candidate)]
                unused = {candidate: guess for candidate, guess in unused.items() if candidate not in stale}
                guesses = self._descriptions(number, index, scorers)
                # A name that comes only further down is more often a fault of coreference than the subject.
                guesses += [
                    guess
                    for candidate, guess in own.items()
                    if candidate not in stale
                    and (not guesses or candidate.phrase.sentence in self._passages.lead)
                ]
            if best := _clearly_best(guesses):
                references.append(best.reference(number))
                for candidate in own:
                    if candidate.target is best.target:
                        unused.pop(candidate, None)
        added = []
        for number, found in enumerate(_by_target(unused), len(self._chains)):
            mentions = tuple(self._mention(candidate.phrase) for candidate in found)
            added.append(Chain(mentions=mentions, name=mentions[0].text))
            references.append(min(found.values(), key=_Guess.order).reference(number))
        return Linked(self.keys, references, added)

    def _names(self, index: Index, scorers: Scorers) -> _Names:
        """In reading order, the event of each place in the text that clearly has one."""
        found = dict(self.named(index))
        by_sentence: defaultdict[object, _Names] = defaultdict(dict)
        for candidate, score in zip(found, probabilities(scorers.named, found.values()), strict=True):
            if score >= _NAMED:
                evidence = f"{candidate.name.standing.value}: {candidate.phrase}"
                by_sentence[candidate.phrase.sentence][candidate] = _Guess(score, candidate.target, evidence)
        return {
            candidate: likely[candidate]
            for likely in by_sentence.values()
            for candidate in sorted(likely, key=lambda candidate: candidate.place.first)
            if likely[candidate]
            is _clearly_best(likely[c] for c in likely if c.place.overlaps(candidate.place))
        }

    def _descriptions(self, chain: int, index: Index, scorers: Scorers) -> list[_Guess]:
        found = dict(self.described(chain, index))
        guesses = map(_Guess, probabilities(scorers.described, found.values()), found)
        return [guess for guess in guesses if guess.confidence >= _DESCRIBED]

    def _upheld(self, chain: Chain, names: _Names) -> _Names:
        """The names of a chain. Coreference can go wrong, so they must outnumber those of anything else."""
        upheld: _Names = {}
        for own in _by_target(
            {c: guess for c, guess in names.items() if any(map(c.place.covers, chain.mentions))}
        ):
            voters = [mention for mention in chain.mentions if any(c.place.covers(mention) for c in own)]
            nouns = {stem(mention.text) for mention in voters}
            others = (
                m for m in chain.mentions if m not in voters and (m.text.istitle() or stem(m.text) in nouns)
            )
            known = next(iter(own)).target.name_words
            if len(voters) > sum(not self._passages.name_around(mention) <= known for mention in others):
                upheld |= own
        return upheld

    def _mention(self, phrase: Phrase) -> Mention:
        """Its sentence is numbered as the analysis did, by the nearest mention there or before."""
        field = phrase.sentence.field
        mentions = (mention for chain in self._chains for mention in chain.mentions if mention.field == field)
        earlier = (mention.sentence for mention in mentions if mention.start < phrase.sentence.words[-1].end)
        return Mention(
            field, phrase.start, phrase.end, str(phrase), max(earlier, default=int(field == "text"))
        )


def link_documents(
    documents: Sequence[tuple[Document, list[int]]], find: FindEvents, scorers: Scorers
) -> list[Linked]:
    """The links of documents with these central chains, to the events that `find` gives for their keys."""
    linkers = [Linker(document, central) for document, central in documents]
    index = defaultdict(list)
    for event, keys in find(set().union(*(linker.keys for linker in linkers))):
        target = _target(event)
        for key in keys:
            index[key].append(target)
    return [linker.link(index, scorers) for linker in linkers]


def _by_target(names: _Names) -> Iterable[_Names]:
    groups: defaultdict[Target, _Names] = defaultdict(dict)
    for candidate, guess in names.items():
        groups[candidate.target][candidate] = guess
    return groups.values()


def _clearly_best(guesses: Iterable[_Guess]) -> _Guess | None:
    ranked = sorted(guesses, key=_Guess.order)
    rival = next((guess.confidence for guess in ranked if guess.target is not ranked[0].target), 0)
    return ranked[0] if ranked and ranked[0].confidence - rival >= _TOO_CLOSE else None
