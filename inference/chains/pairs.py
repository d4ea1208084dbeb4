"""Which pairs of mentions are compared, and what the coreference and sub-event models see of each."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from spacy.tokens import Token

from eventkb.event_names import kind_of_noun
from eventkb.inference.chains.arguments import arguments
from eventkb.inference.chains.parsing import Indexes, Parse
from eventkb.inference.chains.settings import settings
from eventkb.inference.encoder import Floats, embed_words, unit
from eventkb.inference.learning.network import Codes, Features, codes

# A mention is compared with those shortly before it, those that open the article, and the last of its
# lemma. In an ordinary article that is all of them; in a long one the work stays linear.
_RECENT, _OPENING = 100, 25
_BLOCK = 64
_NEARBY = 20
_BAG = 512
_CONTEXT = 5  # words on each side
_DEFINITE = frozenset(["the", "this", "these", "that"])
_CONTENT = frozenset(["NOUN", "PROPN", "VERB", "ADJ", "NUM"])


class Pairs(NamedTuple):
    """Indexes of mentions."""

    earlier: Indexes
    later: Indexes


class Mentions:
    """What is known of each mention before any two are compared."""

    def __init__(self, parse: Parse, heads: Indexes) -> None:
        tokens = [parse.tokens[head] for head in heads]
        self.heads = heads
        self.names = [lemma_of(parse, head) for head in heads.tolist()]
        self.lemmas = codes(self.names)
        self.stems = codes([name[:4] for name in self.names])
        self.kinds = codes([parse.kinds[head] or kind_of_noun(parse.lemmas[head]) or "" for head in heads])
        self.parts_of_speech = codes([token.pos_ for token in tokens])
        self.sentences = parse.sentences[heads]
        self.ancestors = np.stack(_ancestors(parse, heads), axis=1)
        self.lemma_vectors = embed_words(self.names)
        self.vectors = unit(parse.vectors[heads])

        roles = [[[parse.index(word) for word in role] for role in arguments(token)] for token in tokens]
        agents, patients, circumstances, modifiers = ([found[role] for found in roles] for role in range(4))
        every = [[word for role in found for word in role] for found in roles]
        content = np.array([token.pos_ in _CONTENT for token in parse.tokens])
        near = [_near(parse, content, head) for head in heads.tolist()]
        names = [[word for word in words if parse.tokens[word].pos_ == "PROPN"] for words in every]
        numbers = [[word for word in words if parse.tokens[word].pos_ == "NUM"] for words in every]
        groups = [every, agents, patients, circumstances, modifiers, near, names, numbers]
        groups += map(list, zip(*settings(parse, heads), strict=True))
        buckets = codes(parse.lemmas) % _BAG
        self.bags = [_bags(buckets, group) for group in groups]
        self.filled = [np.array(list(map(bool, group))) for group in groups]
        self.argument_vectors = [parse.vectors_of(group) for group in groups[:6]]
        self.own_bag = _bags(buckets, [[head] for head in heads])
        self.sentence_vectors = parse.sentence_vectors[self.sentences]

        self.plural = np.array([token.tag_ in ("NNS", "NNPS") for token in tokens])
        self.indefinite = np.array([_determiner(token) in ("a", "an") for token in tokens])
        # A bare "the protest" needs something earlier to refer to.
        self.anaphoric = np.array([_determiner(token) in _DEFINITE for token in tokens]) & ~self.filled[0]

        self.best_likeness = np.zeros(len(heads), np.float32)  # to any mention shortly before
        for gap in range(1, min(len(heads), _NEARBY + 1)):
            likeness = self.likeness(np.arange(len(heads) - gap), np.arange(gap, len(heads)))
            np.maximum(self.best_likeness[gap:], likeness, out=self.best_likeness[gap:])

        frequency = Counter(self.stems.tolist())
        topic = unit(parse.sentence_vectors.sum(axis=0))
        lead = unit(parse.sentence_vectors[:2].sum(axis=0))
        self.traits = np.stack(
            [
                np.log([frequency[stem] for stem in self.stems.tolist()]),
                np.log1p(np.minimum(self.sentences, 30)),
                self.sentences == 0,
                self.sentences == 1,
                *(
                    vectors @ target
                    for vectors in (self.vectors, self.lemma_vectors)
                    for target in (topic, lead)
                ),
                self.sentence_vectors @ topic,
                *self.filled,
                *np.array([_grammar(token) for token in tokens]).T,
            ],
            axis=1,
            dtype=np.float32,
        )
        self.categories = np.stack(
            [
                self.lemmas,
                codes([token.tag_ for token in tokens]),
                codes([token.dep_ for token in tokens]),
                codes([token.head.lemma_ for token in tokens]),
                codes([_determiner(token) for token in tokens]),
            ],
            axis=1,
        )

    def likeness(self, earlier: Indexes, later: Indexes) -> Floats:
        """How alike the words of pairs of mentions are: by the encoder, or by naming one kind of event."""
        cosine = np.einsum("ij,ij->i", self.lemma_vectors[earlier], self.lemma_vectors[later])
        return _likeness(cosine, self.same_kind(earlier, later))

    def same_kind(self, earlier: Indexes, later: Indexes) -> NDArray[np.bool_]:
        """Whether the words of pairs of mentions name one kind of event, as "riot" and "protest" do."""
        same: NDArray[np.bool_] = (self.kinds[earlier] == self.kinds[later]) & (self.kinds[later] != 0)
        return same

    def __len__(self) -> int:
        return len(self.heads)


def pairs_to_compare(mentions: Mentions) -> Iterator[Pairs]:
    """Blocks of pairs, ordered by the later mention."""
    last: dict[str, int] = {}
    namesakes = np.zeros(len(mentions), np.intp)
    for index, name in enumerate(mentions.names):
        namesakes[index], last[name] = last.get(name, 0), index
    for start in range(1, len(mentions), _BLOCK):
        later = np.arange(start, min(start + _BLOCK, len(mentions)))
        columns = np.unique(np.r_[:_OPENING, max(0, start - _RECENT) : later[-1], namesakes[later]])
        gap = later[:, None] - columns
        wanted = (gap <= _RECENT) | (columns < _OPENING) | (columns == namesakes[later, None])
        row, column = np.nonzero(wanted & (gap > 0))
        yield Pairs(columns[column], later[row])


def symmetric(pairs: Pairs, scores: Floats, count: int) -> csr_array:
    """The pairs' scores as a mention x mention matrix."""
    places = np.r_[pairs.earlier, pairs.later], np.r_[pairs.later, pairs.earlier]
    return csr_array((np.r_[scores, scores], places), shape=(count, count))


class _Products:
    """Dot products for a block of pairs, as one matrix product over its distinct mentions."""

    def __init__(self, pairs: Pairs) -> None:
        self.earlier, self.rows = np.unique(pairs.earlier, return_inverse=True)
        self.later, self.columns = np.unique(pairs.later, return_inverse=True)
        self._cells = self.rows * len(self.later) + self.columns

    def __call__(self, first: Floats, second: Floats | None = None) -> Floats:
        other = first if second is None else second
        products: Floats = (first[self.earlier] @ other[self.later].T).take(self._cells)
        return products

    def of_bags(self, first: Floats, second: Floats | None = None) -> Floats:
        """The same for rows that are nearly all zeros."""
        later = (first if second is None else second)[self.later]
        used = later.any(axis=0)
        products: Floats = (first[self.earlier][:, used] @ later[:, used].T).take(self._cells)
        return products


def features(mentions: Mentions, pairs: Pairs) -> Features:
    """Likeness of words, arguments and contexts; distance; syntax; and the two mentions themselves."""
    m, (earlier, later), dot = mentions, pairs, _Products(pairs)
    apart = m.sentences[later] - m.sentences[earlier]
    same_lemma = m.lemmas[earlier] == m.lemmas[later]
    same_kind = m.same_kind(earlier, later)
    shared = [dot.of_bags(bag) for bag in m.bags]
    clashes = [
        has[earlier] & has[later] & (common == 0) for has, common in zip(m.filled, shared, strict=True)
    ]
    cosine = dot(m.lemma_vectors)
    likeness = _likeness(cosine, same_kind)
    best = likeness > m.best_likeness[later] - 0.02
    every, agents, patients = m.argument_vectors[:3]
    comparisons = [
        same_lemma,
        m.stems[earlier] == m.stems[later],
        same_kind,
        likeness,
        likeness - m.best_likeness[later],
        best,
        *(value * m.anaphoric[later] for value in (same_kind, likeness, best, best * likeness)),
        *((likeness > 0.6) * clash for clash in clashes[-4:]),
        (likeness > 0.6) * m.indefinite[later] * (m.sentences[earlier] > 0),
        m.plural[earlier] != m.plural[later],
        same_lemma & (m.plural[earlier] != m.plural[later]),
        cosine,
        dot(m.vectors),
        dot(m.sentence_vectors) * (apart > 0),
        *(dot(vectors) for vectors in m.argument_vectors),
        dot(agents, patients) + dot(patients, agents),
        dot(m.vectors, every),
        dot(every, m.vectors),
        dot.of_bags(m.own_bag, m.bags[0]),
        dot.of_bags(m.bags[0], m.own_bag),
        dot.of_bags(m.bags[0], m.bags[5]) + dot.of_bags(m.bags[5], m.bags[0]),
        *shared,
        *clashes,
        apart == 0,
        apart == 1,
        np.log1p(np.minimum(apart, 30)),
        np.log(np.clip(m.heads[later] - m.heads[earlier], 1, 1000)),
        *(m.ancestors[later] == m.heads[earlier, None]).T,
        *(m.ancestors[earlier] == m.heads[later, None]).T,
    ]
    tags = m.categories[:, 1]
    crossed = [
        m.lemmas[earlier] + m.lemmas[later],
        (tags[earlier] * 3 + tags[later]) * 2 + same_lemma,
        m.lemmas[later] * same_lemma,
        m.kinds[earlier] + m.kinds[later],
        (m.categories[earlier, 4] * 3 + m.categories[later, 4]) * 2 + (same_lemma | same_kind),
    ]
    categories: Codes = np.hstack([m.categories[earlier], m.categories[later], np.stack(crossed, axis=1)])
    sides = ((dot.earlier, dot.rows), (dot.later, dot.columns))
    themselves = tuple((table[distinct], rows) for table in (m.traits, m.vectors) for distinct, rows in sides)
    return Features(np.array(comparisons, np.float32).T, categories, themselves)


def refers_back(mentions: Mentions, pairs: Pairs) -> NDArray[np.bool_]:
    """Whether the later mention is a bare "the protest", and the earlier one event of that kind."""
    m, (earlier, later) = mentions, pairs
    same_kind = m.same_kind(earlier, later)
    found: NDArray[np.bool_] = same_kind & m.anaphoric[later] & ~m.plural[earlier] & ~m.plural[later]
    return found


def published_features(mentions: Mentions, pairs: Pairs) -> Features:
    """Choubey et al.'s design: the two lemmas and parts of speech, and the arguments that they share."""
    m, (earlier, later), dot = mentions, pairs, _Products(pairs)
    difference = m.lemma_vectors[earlier] - m.lemma_vectors[later]
    comparisons = [
        dot(m.lemma_vectors),
        np.linalg.norm(difference, axis=1),
        *(dot.of_bags(bag) for bag in m.bags[1:4]),
        *(dot(vectors) for vectors in m.argument_vectors[1:4]),
    ]
    first, second = m.parts_of_speech[earlier], m.parts_of_speech[later]
    return Features(
        np.hstack([np.stack(comparisons, axis=1), np.abs(difference)], dtype=np.float32),
        np.stack([first, second, first * 3 + second], axis=1),
    )


def lemma_of(parse: Parse, head: int) -> str:
    """The head's lemma, or the whole of a hyphenated word."""
    words = parse.mention(head).text.lower()
    return words if "-" in words else parse.lemmas[head]


def _likeness(cosine: Floats, same_kind: NDArray[np.bool_]) -> Floats:
    return np.maximum(cosine, same_kind * 0.6 + cosine * 0.4).astype(np.float32)


def _ancestors(parse: Parse, heads: Indexes) -> list[Indexes]:
    parents = parse.governors[heads]
    return [parents, parse.governors[parents], parse.governors[parse.governors[parents]]]


def _near(parse: Parse, content: np.ndarray, head: int) -> list[int]:
    around = range(max(0, head - _CONTEXT), min(len(content), head + _CONTEXT + 1))
    return [i for i in around if i != head and content[i] and parse.sentences[i] == parse.sentences[head]]


def _bags(buckets: Codes, groups: list[list[int]]) -> Floats:
    bags = np.zeros((len(groups), _BAG), np.float32)
    rows = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
    bags[rows, buckets[[word for group in groups for word in group]]] = 1
    return unit(bags)


def _determiner(token: Token) -> str:
    return next((child.lower_ for child in token.lefts if child.dep_ in ("det", "aux")), "")


def _grammar(token: Token) -> list[bool]:
    determiner = _determiner(token)
    left = {child.lower_ for child in token.lefts}
    return [
        token.pos_ == "VERB",
        token.pos_ in ("NOUN", "PROPN"),
        token.tag_ in ("NNS", "NNPS"),
        token.dep_ == "ROOT",
        determiner in _DEFINITE,
        determiner in ("a", "an"),
        not left.isdisjoint(
            ("another", "other", "previous", "earlier", "similar", "separate", "second", "last", "past")
        ),
        not left.isdisjoint(("will", "would", "could", "may", "might", "should", "can", "to")),
        not left.isdisjoint(("not", "n't", "no", "never")),
    ]
