"""Decides which event, if any, each chain of a document refers to.

A document and an event are compared only if they share a key. The rule is symmetric and reads nothing else
of the graph, so the links do not depend on which came first, and a new event can find its documents.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from eventkb.documents import Chain, Document, Reference
from eventkb.inference.linking.described import CentralChain, PlacedMention
from eventkb.inference.linking.named import Phrase, name_score, names_another, phrases
from eventkb.inference.linking.passages import Passages
from eventkb.inference.linking.targets import Target
from eventkb.inference.linking.words import stem
from eventkb.store.links import FindEvents, Linked

Index = Mapping[str, Sequence[Target]]

_TOO_CLOSE = 0.01
_NAMED = 0.92  # above it, the event's own name or its year stands in the text

_target = lru_cache(50_000)(Target)  # a batch meets many events of the last one


class _Guess(NamedTuple):
    confidence: float
    target: Target
    evidence: str
    mention: int = 0  # an index into the chain

    def order(self) -> tuple[float, str, str]:
        return -self.confidence, self.target.event.title, self.evidence


class Linker:
    """The links of one analysed document. `central` holds the indexes of its central chains."""

    def __init__(self, document: Document, central: Collection[int]) -> None:
        passages = self._passages = Passages(document)
        chains = self._chains = document.chains or ()
        self._central = {number: CentralChain(chains[number], passages) for number in central}
        self._mentions = [
            [
                (list(phrases(mention, passages)), PlacedMention(mention, passages))
                for mention in chain.mentions
            ]
            for chain in chains
        ]

    def keys(self) -> set[str]:
        """The keys of every event that a chain could be linked to."""
        keys = {key for chain in self._central.values() for key in chain.keys()}  # noqa: SIM118
        for mentions in self._mentions:
            for found, placed in mentions:
                keys.update((phrase.key for phrase in found), placed.keys())
        return keys

    def references(self, index: Index) -> list[Reference]:
        """The best event of each chain that has one clearly best event."""
        references = []
        for number, chain in enumerate(self._chains):
            guesses = self._upheld(list(self._mention_guesses(number, index)), chain)
            if central := self._central.get(number):
                guesses = [
                    guess
                    for guess in guesses
                    if guess.confidence >= _NAMED or not central.excludes(guess.target)
                ]
                scores = ((central.score(target), target) for target in _targets(central.keys(), index))
                guesses += [
                    _Guess(score, target, "date, place, kind and subject")
                    for score, target in scores
                    if score
                ]
            guesses.sort(key=_Guess.order)
            if guesses:
                confidence, target, evidence, _ = guesses[0]
                rival = next((guess.confidence for guess in guesses if guess.target.event != target.event), 0)
                if confidence - rival >= _TOO_CLOSE:
                    references.append(Reference(number, target.event.title, round(confidence, 3), evidence))
        return references

    def _mention_guesses(self, number: int, index: Index) -> Iterator[_Guess]:
        for mention, (found, placed) in enumerate(self._mentions[number]):
            for phrase, target in _longest_names(found, index):
                if score := name_score(phrase, target, self._passages, is_central=number in self._central):
                    yield _Guess(
                        score, target, f"{target.names[phrase.key].standing.value}: {phrase}", mention
                    )
            for target in _targets(placed.keys(), index):
                if score := placed.score(target):
                    yield _Guess(score, target, "date, place and kind", mention)

    def _upheld(self, guesses: list[_Guess], chain: Chain) -> list[_Guess]:
        """Coreference can go wrong, so an event needs more mentions for it than name something else."""
        upheld = []
        for target in {guess.target for guess in guesses}:
            own = [guess for guess in guesses if guess.target is target]
            voters = {guess.mention for guess in own}
            nouns = {stem(chain.mentions[place].text) for place in voters}
            others = (
                mention
                for place, mention in enumerate(chain.mentions)
                if place not in voters and (mention.text.istitle() or stem(mention.text) in nouns)
            )
            if len(voters) > sum(names_another(mention, target, self._passages) for mention in others):
                upheld += own
        return upheld


def link_documents(documents: Sequence[tuple[Document, list[int]]], find: FindEvents) -> list[Linked]:
    """The links of documents with these central chains, to the events that `find` gives for their keys."""
    linkers = [Linker(document, central) for document, central in documents]
    keys = [linker.keys() for linker in linkers]
    index = {key: list(map(_target, events)) for key, events in find(set().union(*keys)).items()}
    return [Linked(own, linker.references(index)) for own, linker in zip(keys, linkers, strict=True)]


def index_targets(targets: Iterable[Target]) -> Index:
    """Events under each of their keys."""
    index = defaultdict(list)
    for target in targets:
        for key in target.keys():  # noqa: SIM118
            index[key].append(target)
    return dict(index)


def _longest_names(found: list[Phrase], index: Index) -> list[tuple[Phrase, Target]]:
    named = [(phrase, t) for phrase in found for t in index.get(phrase.key, ()) if phrase.key in t.names]
    most = max((phrase.last - phrase.first for phrase, _ in named), default=0)
    return [(phrase, target) for phrase, target in named if phrase.last - phrase.first == most]


def _targets(keys: Iterable[str], index: Index) -> set[Target]:
    return {target for key in keys for target in index.get(key, ())}
