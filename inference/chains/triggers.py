"""Finds the words that name events."""

import numpy as np
from spacy.tokens import Token

from eventkb.event_names import is_sure_noun
from eventkb.inference.chains.names import event_name, within_name
from eventkb.inference.chains.parsing import Indexes, Parse
from eventkb.inference.encoder import Floats
from eventkb.inference.learning.network import Features, Network, Recipe, codes

RECIPE = Recipe(hidden=64, buckets=8192, epochs=8, dropout=0.3, members=2)
THRESHOLD = 0.45
_NOUN_THRESHOLD = 0.25  # the model underrates a noun as a subject ("the blast injured nine")

_NEVER = frozenset(["PUNCT", "SPACE", "CCONJ", "SYM", "PART", "SCONJ"])
_ARC_BITS = 61  # the kinds of a token's dependents, hashed into one integer
_NAMED = 0.9  # the least probability of a named event


def candidates(parse: Parse) -> Indexes:
    """The tokens that could name an event."""
    return np.flatnonzero([token.pos_ not in _NEVER and not _is_address(token) for token in parse.tokens])


def features(parse: Parse, rows: Indexes) -> Features:
    """Each token's vector and syntax, beside those of its neighbours and its governor."""
    tags = codes([token.tag_ for token in parse.tokens])
    arcs = codes([token.dep_ for token in parse.tokens])
    lemmas = codes(parse.lemmas)
    before, after = np.maximum(rows - 1, 0), np.minimum(rows + 1, len(tags) - 1)
    above = parse.governors[rows]
    below = np.zeros(len(tags), np.int64)
    np.bitwise_or.at(below, parse.governors, 1 << arcs % _ARC_BITS)
    categories = [
        *(column[place] for column in (tags, arcs, lemmas) for place in (rows, before, after, above)),
        tags[rows] * 3 + arcs[rows],
        lemmas[rows] * 3 + tags[rows],
        codes([parse.lemmas[row][-3:] for row in rows]),
        codes([parse.kinds[row] for row in rows]),
        codes([parse.tokens[row].shape_[:3] for row in rows]),
    ]
    values = [
        parse.vectors[rows],
        parse.vectors[after],
        parse.vectors[above],
        below[rows, None] >> np.arange(_ARC_BITS) & 1,
        np.array([[bool(parse.kinds[row]), is_sure_noun(parse.words[row])] for row in rows]).reshape(-1, 2),
    ]
    return Features(np.hstack(values, dtype=np.float32), np.stack(categories, axis=1))


def probabilities(parse: Parse, network: Network) -> Floats:
    """For every token, how likely it is to head an event mention."""
    result = np.zeros(len(parse.tokens), np.float32)
    rows = candidates(parse)
    result[rows] = network.predict(features(parse, rows))[:, 1]
    for index in np.flatnonzero([bool(kind) for kind in parse.kinds]).tolist():
        if event_name(parse, index) is not None:
            result[index] = max(result[index], _NAMED)
        elif within_name(parse.tokens[index]):
            result[index] = 0
        elif is_sure_noun(parse.words[index]) and parse.tokens[index].dep_ != "compound":
            result[index] = max(result[index], THRESHOLD)
    return result


def select(parse: Parse, scores: Floats) -> Indexes:
    """The heads of the mentions, in reading order; of overlapping ones, the likelier."""
    heads: list[int] = []
    end = 0
    for index in np.flatnonzero(scores >= _NOUN_THRESHOLD).tolist():
        token = parse.tokens[index]
        if scores[index] < THRESHOLD and (token.pos_ != "NOUN" or token.dep_ == "compound"):
            continue
        mention = parse.mention(index)
        if heads and parse.field(heads[-1]) == mention.field and mention.start < end:
            if scores[index] <= scores[heads[-1]]:
                continue
            heads.pop()
        heads.append(index)
        end = mention.end
    return np.array(heads, np.intp)


def _is_address(token: Token) -> bool:
    return token.like_url or token.like_email
