"""The words that could name a document's central event, and what the ranker sees of each."""

from collections import Counter

import numpy as np

from eventkb.inference.central import syntax
from eventkb.inference.central.synonyms import kinship
from eventkb.inference.chains.arguments import arguments
from eventkb.inference.chains.parsing import Indexes, Parse
from eventkb.inference.encoder import Floats, embed_words, unit
from eventkb.inference.learning.network import Codes, codes

MOST_CANDIDATES = 400  # every pair is compared, so a very long text is judged by its beginning

_LEAST_TRIGGER = 0.04
_LEAST_OPENING_TRIGGER = 0.005
_OPEN_CLASSES = frozenset(["NOUN", "PROPN", "VERB", "ADJ"])
_QUOTES = frozenset('"“”')
_SHORTEST_LEAD = 9  # words
_STEM = 4  # letters


def likely_heads(parse: Parse, triggers: Floats) -> Indexes:
    """The tokens worth ranking: far more than the trigger model accepts, most of all in the opening."""
    open_class = np.array([token.pos_ in _OPEN_CLASSES for token in parse.tokens], bool)
    opening = open_class & (parse.sentences <= _lead_sentence(parse))
    likely = np.flatnonzero(triggers >= np.where(opening, _LEAST_OPENING_TRIGGER, _LEAST_TRIGGER))
    return likely[:MOST_CANDIDATES]


class Evidence:
    """Candidate words in reading order. Every array has one row a candidate.

    With `headline=False` the title is ignored, which lets training see each article both ways.
    """

    def __init__(self, parse: Parse, triggers: Floats, heads: Indexes, *, headline: bool = True) -> None:
        self.parse = parse
        self.first = first = 0 if headline else len(parse.title)  # token
        self.heads = heads = heads[heads >= first]
        tokens = [parse.tokens[head] for head in heads]
        names = [parse.lemmas[head] for head in heads]
        self.triggers = triggers[heads]
        self.sentences = parse.sentences[heads]
        self.lead = _lead_sentence(parse)
        self.lemmas, self.stems = codes(names), codes([name[:_STEM] for name in names])
        self.namesakes = self.stems[:, None] == self.stems
        self.kinship = kinship(names)
        self.categories: Codes = np.array([codes(syntax.categories(token)) for token in tokens])
        self.governors = np.stack([parse.governors[heads], parse.governors[parse.governors[heads]]], axis=1)
        self.lemma_vectors = embed_words(names)
        self.vectors = unit(parse.vectors[heads])

        participants = [[parse.index(word) for role in arguments(token) for word in role] for token in tokens]
        self.participants = [
            frozenset(parse.lemmas[word][:_STEM] for word in words) for words in participants
        ]
        self.participant_vectors = parse.vectors_of(participants)
        sentence_vectors = parse.sentence_vectors.copy()
        sentence_vectors[0] *= headline
        self.sentence_likeness = sentence_vectors[self.sentences] @ sentence_vectors[self.sentences].T

        self.grammar = np.array([syntax.traits(token) for token in tokens], np.float32)
        stems = Counter(lemma[:_STEM] for lemma in parse.lemmas[first:])
        self.columns = {
            "position": table(self._position(parse.sentences, first)),
            "grammar": table([*self._wording(parse), *self.grammar.T]),
            "repetition": table(self._repetition([stems[name[:_STEM]] for name in names])),
            "centrality": table(self._centrality(sentence_vectors)),
        }

    def __len__(self) -> int:
        return len(self.heads)

    def _position(self, sentence_of_token: Indexes, first_token: int) -> list[np.ndarray]:
        """Where a word stands in the article and in its sentence."""
        sentences, lead = self.sentences, self.lead
        start = np.searchsorted(sentence_of_token, sentences)
        length = np.searchsorted(sentence_of_token, sentences, side="right") - start
        events_before = np.cumsum(self.triggers) - self.triggers
        return [
            sentences == 0,
            sentences == lead,
            sentences == lead + 1,
            (sentences > 0) & (sentences < lead),
            np.log1p(np.clip(sentences - lead, 0, 30)),
            np.log1p(np.minimum(self.heads - start, 60)),
            (self.heads - start) / length,
            np.log(np.minimum(length, 80)),
            np.log1p(events_before - events_before[np.searchsorted(sentences, sentences)]),
            np.full(len(self), sentence_of_token[first_token] == 0),
            np.full(len(self), np.log(np.clip(len(sentence_of_token) - first_token, 100, 1000))),
        ]

    def _wording(self, parse: Parse) -> list[np.ndarray]:
        """How surely and how weightily the word names an event, and whether it is quoted."""
        quotes = np.cumsum([0, *(word in _QUOTES for word in parse.words)])
        return [
            self.triggers,
            np.log(self.triggers + 0.01),
            np.linalg.norm(parse.vectors[self.heads], axis=1),
            np.array([bool(parse.kinds[head]) for head in self.heads]),
            self.kinship.general,
            *self.kinship.families.T,
            (quotes[self.heads] - quotes[np.searchsorted(parse.sentences, self.sentences)]) % 2,
        ]

    def _repetition(self, stem_counts: list[int]) -> list[np.ndarray]:
        """How often, how early and how prominently the word and words of like meaning recur."""
        count = np.log(np.minimum(stem_counts, 30))
        namesakes = self.namesakes
        usual_grammar = namesakes @ self.grammar[:, : syntax.CLAUSE] / namesakes.sum(axis=1, keepdims=True)
        columns = [count, count - count.max(), *usual_grammar.T]
        weights = (self.sentences[:, None] != self.sentences) * self.triggers
        main = self.grammar[:, syntax.MAIN]
        in_lead, above_lead = self.sentences == self.lead, self.sentences < self.lead
        for likeness in (
            namesakes,
            namesakes | self.kinship.synonyms,
            np.clip((self.lemma_vectors @ self.lemma_vectors.T - 0.45) / 0.3, 0, 1),
            np.clip((self.vectors @ self.vectors.T - 0.35) / 0.35, 0, 1),
        ):
            echoes = likeness * weights
            size = np.log1p(echoes.sum(axis=1))
            columns += [
                size,
                size - size.max(),
                1 / (1 + (size[:, None] < size).sum(axis=1)),
                np.log1p(np.tril(echoes).sum(axis=1)),
                np.log1p(echoes @ (self.sentences <= self.lead + 3)),
                np.log1p(echoes @ self.grammar[:, syntax.DEFINITE]),
                np.log1p(echoes @ main),
                *((echoes * place).max(axis=1) for place in (in_lead, in_lead * main)),
                *((echoes * place).max(axis=1) for place in (above_lead, above_lead * main)),
            ]
        return columns

    def _centrality(self, sentence_vectors: Floats) -> list[np.ndarray]:
        """How near the word and its sentence are to the meaning of the whole, the headline and the lead."""
        lead = sentence_vectors[min(self.lead, len(sentence_vectors) - 1)]
        columns = [own @ unit(self.triggers**2 @ own) for own in (self.lemma_vectors, self.vectors)]
        for target in (unit(sentence_vectors.sum(axis=0)), sentence_vectors[0], lead):
            for own in (self.vectors, self.lemma_vectors, sentence_vectors[self.sentences]):
                likeness = own @ target
                columns += [likeness, likeness - likeness.max()]
        return columns


def table(columns: list[np.ndarray]) -> Floats:
    """The columns side by side."""
    return np.stack(columns, axis=-1, dtype=np.float32)


def _lead_sentence(parse: Parse) -> int:
    """The first full sentence of the text: bylines, time stamps and subheadings come before it."""
    for sentence in parse.text.sents:
        words = [token for token in sentence if token.is_alpha]
        ends = any(token.text in ".!?" for token in sentence[-3:])
        if ends and len(words) >= _SHORTEST_LEAD and any(token.pos_ == "VERB" for token in words):
            return int(parse.sentences[parse.index(words[0])])
    return 1
