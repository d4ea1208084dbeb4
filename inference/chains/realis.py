"""Whether an event really took place (Actual), is a kind of event (Generic), or neither (Other)."""

import numpy as np
from spacy.tokens import Token

from eventkb.documents import Realis
from eventkb.inference.chains.parsing import Indexes, Parse
from eventkb.inference.encoder import Floats
from eventkb.inference.learning.network import Features, Recipe, codes

CLASSES: tuple[Realis, ...] = ("Actual", "Generic", "Other")
RECIPE = Recipe(hidden=32, buckets=4096, epochs=12, dropout=0.3, members=3)
WEIGHTS = np.array([1, 4, 1.3])  # in training; unweighted, the rare Generic is hardly ever predicted

_MODALS = frozenset(["will", "would", "could", "may", "might", "should", "can", "must", "'ll", "shall"])
_NEGATIONS = frozenset(["not", "n't", "n’t", "no", "never", "without", "nor", "neither"])
_CONDITIONS = frozenset(["if", "unless", "whether", "when", "once", "until"])
_LEVELS = 3  # the event's own word, and the two that govern it


def features(parse: Parse, heads: Indexes) -> Features:
    """Tense, modality, negation and definiteness of each mention and of the words that govern it."""
    levels = [heads.tolist()]
    while len(levels) < _LEVELS:
        levels.append([parse.index(_governor(parse.tokens[index])) for index in levels[-1]])
    distinct, rows = np.unique(np.transpose(levels), return_inverse=True)
    tokens = [parse.tokens[index] for index in distinct]
    flags = np.array([_flags(token) for token in tokens])[rows].reshape(len(heads), -1)
    names = codes([name for token in tokens for name in _names(token)]).reshape(len(tokens), -1)
    in_title = heads[:, None] < len(parse.title)
    values = [flags, in_title, parse.vectors[heads], parse.vectors[parse.governors[heads]]]
    return Features(np.hstack(values, dtype=np.float32), names[rows].reshape(len(heads), -1))


def of_chains(probabilities: Floats, chain_of: Indexes) -> list[Realis]:
    """Each chain's class, from the mean over its mentions."""
    totals = np.zeros((chain_of.max() + 1, len(CLASSES)))
    np.add.at(totals, chain_of, probabilities)
    return [CLASSES[best] for best in totals.argmax(axis=1)]


def _governor(token: Token) -> Token:
    return token.head.head if token.head.dep_ in ("prep", "agent") else token.head


def _flags(token: Token) -> list[bool]:
    left = {child.lower_ for child in token.lefts}
    tags = {token.tag_, *(child.tag_ for child in token.lefts if child.dep_.startswith("aux"))}
    arcs = {child.dep_ for child in token.children}
    subject = next((child for child in token.lefts if child.dep_.startswith("nsubj")), token)
    subject_arcs = {child.dep_ for child in subject.lefts}
    return [
        not left.isdisjoint(_MODALS),
        not left.isdisjoint(_NEGATIONS) or any(child.lower_ == "no" for child in subject.lefts),
        not left.isdisjoint(_CONDITIONS),
        "to" in left,
        "can" in left,
        "VBD" in tags,
        not tags.isdisjoint(("VBZ", "VBP")),
        "VBN" in tags,
        "VBG" in tags,
        token.pos_ == "NOUN" and arcs.isdisjoint(("det", "poss", "nummod")),
        token.tag_ == "NNS",
        subject.tag_ == "NNS" and subject_arcs.isdisjoint(("det", "poss", "nummod")),
        subject.tag_ in ("NNP", "NNPS"),
        subject.lower_ in ("you", "anyone", "someone", "people"),
        "npadvmod" in arcs,
    ]


def _names(token: Token) -> list[str]:
    function_words = [
        child.lower_ for child in token.lefts if child.dep_ in ("aux", "auxpass", "det", "mark")
    ]
    return [
        token.lemma_.lower(),
        token.tag_,
        f"{token.dep_} {token.head.lower_ if token.head.dep_ == 'prep' else ''}",
        " ".join([*function_words, token.tag_]),
    ]
