"""The classifier of Ge et al. 2018 ("SeRI"): maximum entropy on the sentences that hold a pair's links."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import numpy as np

from eventkb.batches import batches
from eventkb.inference.language import load_language
from eventkb.inference.learning.learners import Array, Bags, WordModel
from eventkb.inference.subevents.base import Model, guesses_from
from eventkb.inference.subevents.options import FEATURE_GROUPS
from eventkb.inference.subevents.sample import draw, ordered_labels
from eventkb.pairs import Above, Facts, Guess, Key, Labelled, Pair, PlacedLink
from eventkb.parallel import parallel_map

if TYPE_CHECKING:
    from spacy.tokens import Token

NONE, SUB, SUP = range(3)
_PLACEHOLDER = "Eventname"  # one token, which the parser takes for a proper noun
_WINDOW = 5
_REACH = 400  # characters of a sentence on each side of its link
_PAIRS_A_TASK = 100

# The features of the links from a to b and of those from b to a, each with the number of its group.
Parsed = tuple[set[tuple[int, str]], set[tuple[int, str]]]


@dataclass(frozen=True)
class SeriModel(Model):
    family = "seri"

    words: WordModel

    @classmethod
    def fit(
        cls,
        parsed: Mapping[Key, Parsed],
        labels: Iterable[Labelled],
        *,
        groups: int = len(FEATURE_GROUPS),
        both_directions: bool = True,
        seed: int = 0,
    ) -> Self:
        """`groups` counts the feature groups to use, in the paper's order."""
        known = ordered_labels(labels)
        examples = [(key, features) for key, features in parsed.items() if key in known]
        turned = [((b, a), (back, forth)) for (a, b), (forth, back) in examples]
        if both_directions:
            examples += turned
        else:
            examples = [pair[is_turned(pair[0][0], seed)] for pair in zip(examples, turned, strict=True)]
        classes = np.array(
            [SUB if known[a, b][0] else SUP if known[b, a][0] else NONE for (a, b), _ in examples]
        )
        weights = np.array([known[key][1] for key, _ in examples])
        bags = Bags.of(_marked(features, groups) for _, features in examples)
        return cls(WordModel.fit(bags, classes, weights, strength=1.0, min_count=2))

    def classes(self, parsed: Iterable[Parsed]) -> Array:
        """A row a pair, with the probabilities of `NONE`, `SUB` and `SUP`."""
        logits = self.words.logits(Bags.of(_marked(features, len(FEATURE_GROUPS)) for features in parsed))
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        result: Array = odds / odds.sum(axis=1, keepdims=True)
        return result

    def guess(self, pairs: Sequence[Pair], facts: Mapping[str, Facts]) -> list[Guess]:
        if not pairs:
            return []
        parsed = _parse(pairs)
        forth, back = self.classes(parsed), self.classes((second, first) for first, second in parsed)
        # The mean of both orders, so that even a uni-directional model gives one answer.
        return guesses_from(pairs, (forth[:, [SUB, SUP]] + back[:, [SUP, SUB]]) / 2)

    def confidences(self, events: Mapping[str, Above]) -> dict[Key, float]:
        return {
            (child, parent): min(probability, 0.999)
            for child, above in events.items()
            for parent, probability in above.guesses.items()
        }

    def arrays(self) -> dict[str, Array]:
        return self.words.arrays("words")

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Array]) -> Self:
        return cls(WordModel.from_arrays(arrays, "words"))


def is_turned(key: Key, seed: int) -> bool:
    """The coin that orients a pair, since alphabetical order would give its label away."""
    return (draw("coin", seed, *sorted(key)) < 0.5) == (key[0] < key[1])


def parse_pairs(
    pairs: Sequence[Pair], *, workers: int | None = None, scheduler: str | None = None
) -> dict[Key, Parsed]:
    if not scheduler:
        load_language()  # once, before the workers fork
    results = parallel_map(_parse, batches(pairs, _PAIRS_A_TASK), workers=workers, scheduler=scheduler)
    parsed = (features for batch in results for features in batch)
    return {(pair.a, pair.b): features for pair, features in zip(pairs, parsed, strict=True)}


def _parse(pairs: Sequence[Pair]) -> list[Parsed]:
    links = list(dict.fromkeys(link for pair in pairs for link in (*pair.a_to_b, *pair.b_to_a)))
    halves = [(link.sentence[: link.start][-_REACH:], link.sentence[link.end :][:_REACH]) for link in links]
    texts = (f"{before}{_PLACEHOLDER}{after}" for before, after in halves)
    features = {}
    for link, (before, _), doc in zip(links, halves, load_language().pipe(texts), strict=True):
        token = next(token for token in doc if token.idx + len(token) > len(before))
        features[link] = set(_link_features(link, token))
    return [
        (
            set().union(*map(features.__getitem__, pair.a_to_b)),
            set().union(*map(features.__getitem__, pair.b_to_a)),
        )
        for pair in pairs
    ]


def _link_features(link: PlacedLink, token: "Token") -> Iterator[tuple[int, str]]:
    before = [word.lower_ for word in token.doc[max(0, token.i - _WINDOW) : token.i]]
    after = [word.lower_ for word in token.doc[token.i + 1 : token.i + 1 + _WINDOW]]
    yield from ((0, f"before {word}") for word in before)
    yield from ((0, f"after {word}") for word in after)
    for length in (1, 2, 3):
        yield 1, " ".join([*before[-length:], "_"])
        yield 1, " ".join(["_", *after[:length]])
    arcs = [(f"{child.dep_}>", child) for child in token.children]
    if token.head != token:
        arcs.append((f"{token.dep_}<", token.head))
    for arc, other in arcs:
        yield 2, f"{arc} {other.lower_}"
        yield 2, f"{arc} {other.tag_}"
    yield 3, link.section.lower()


def _marked(parsed: Parsed, groups: int) -> list[str]:
    return [
        f"{way} {group} {text}"
        for way, features in enumerate(parsed)
        for group, text in features
        if group < groups
    ]
