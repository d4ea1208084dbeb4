"""Trains every stage, each on the corpora that annotate it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from eventkb.inference.chains import coreference, pairs, realis, subevents, triggers
from eventkb.inference.chains.contrasts import spliced_texts
from eventkb.inference.chains.examples import Example, parse_texts
from eventkb.inference.chains.models import Models
from eventkb.inference.chains.parsing import Indexes, Parse
from eventkb.inference.learning.network import Features, Network, Recipe, Rows, fit_rows, rows_of
from eventkb.progress import step

_UNKNOWN = -1
_EASY_PAIRS_KEPT = 0.2  # of the negative pairs with unlike words; their weight makes up for the rest
_OTHER_WORDS_KEPT = 0.2
_LIKE_WORDS = 0.45  # cosine of two lemmas

PairFeatures = Callable[[pairs.Mentions, pairs.Pairs], Features]


class Corpora(NamedTuple):
    """The training texts, by what is known of them."""

    ecbplus: Sequence[Example]  # in some sentences: triggers, chains, generic and negation marks
    meantime: Sequence[Example]  # triggers and factuality
    whole: Sequence[Example]  # all chains, with realis and sub-events
    central: Sequence[Example]  # one chain, throughout the text


class Chained(NamedTuple):
    """A text's mentions with their chains, where known."""

    parse: Parse
    heads: Indexes
    chain_of: Indexes
    weight: float


def train(corpora: Corpora) -> Models:
    """Train all stages, with fixed seeds."""
    with step("Training", len(Models._fields)) as advance:

        def trained(rows: Iterable[Rows], classes: int, recipe: Recipe) -> Network:
            network = fit_rows(rows, classes, recipe)
            advance(1)
            return network

        finder = train_triggers(corpora)
        advance(1)
        chained = list(chained_texts(corpora, finder))
        return Models(
            triggers=finder,
            coreference=trained(coreference_rows(chained, pairs.features), 2, coreference.RECIPE),
            pairwise=trained(
                coreference_rows(chained, pairs.published_features), 2, coreference.PUBLISHED_RECIPE
            ),
            realis=trained(realis_rows(corpora), len(realis.CLASSES), realis.RECIPE),
            subevents=trained(subevent_rows(corpora.whole), 3, subevents.RECIPE),
        )


def train_triggers(corpora: Corpora) -> Network:
    """Train on the annotated sentences, then again with the central chains that the first model missed."""
    annotated = []
    for example in (*corpora.ecbplus, *corpora.meantime):
        tokens = triggers.candidates(example.parse)
        tokens = tokens[example.annotated(tokens)]
        annotated.append(
            rows_of(triggers.features(example.parse, tokens), np.isin(tokens, example.gold().heads))
        )
    first = fit_rows(annotated, 2, triggers.RECIPE)
    return fit_rows([*annotated, *_central_trigger_rows(corpora.central, first)], 2, triggers.RECIPE)


def _central_trigger_rows(examples: Iterable[Example], first: Network) -> Iterator[Rows]:
    """The central mentions, among other words as `first` labels them.

    From positives alone a model would learn that any word of these texts is an event.
    """
    random = np.random.default_rng(0)
    for example in examples:
        central = example.gold().heads
        tokens = triggers.candidates(example.parse)
        tokens = np.union1d(central, tokens[random.random(len(tokens)) < _OTHER_WORDS_KEPT])
        likely = triggers.probabilities(example.parse, first)[tokens] >= triggers.THRESHOLD
        known = np.isin(tokens, central)
        yield rows_of(triggers.features(example.parse, tokens), known | likely, 0.5)


def chained_texts(corpora: Corpora, finder: Network) -> Iterator[Chained]:
    """The texts with coreference. Around the central chains, `finder` supplies the other mentions."""
    for example in (*corpora.ecbplus, *corpora.whole):
        gold = example.gold()
        if len(gold.heads) > 1:
            yield Chained(example.parse, gold.heads, gold.chain_of, 1)
    spliced = parse_texts(list(spliced_texts(corpora.central)), "contrasting texts")
    for example, weight in [*((e, 0.5) for e in corpora.central), *((e, 1.0) for e in spliced)]:
        gold = example.gold()
        found = triggers.select(example.parse, triggers.probabilities(example.parse, finder))
        heads = np.union1d(gold.heads, found)
        chain_of = np.full(len(heads), _UNKNOWN)
        chain_of[np.searchsorted(heads, gold.heads)] = gold.chain_of
        if len(heads) > 1:
            yield Chained(example.parse, heads, chain_of, weight)


def coreference_rows(texts: Iterable[Chained], features: PairFeatures) -> Iterator[Rows]:
    """The pairs of which at least one mention's chain is known."""
    random = np.random.default_rng(0)
    for parse, heads, chain_of, weight in texts:
        mentions = pairs.Mentions(parse, heads)
        for block in pairs.pairs_to_compare(mentions):
            earlier, later = chain_of[block.earlier], chain_of[block.later]
            like = (mentions.lemma_vectors[block.earlier] * mentions.lemma_vectors[block.later]).sum(axis=1)
            chance = np.where((earlier == later) | (like > _LIKE_WORDS), 1, _EASY_PAIRS_KEPT)
            kept = (np.maximum(earlier, later) != _UNKNOWN) & (random.random(len(chance)) < chance)
            if kept.any():
                sample = pairs.Pairs(block.earlier[kept], block.later[kept])
                yield rows_of(features(mentions, sample), (earlier == later)[kept], weight / chance[kept])


def realis_rows(corpora: Corpora) -> Iterator[Rows]:
    """The mentions that carry a mark."""
    for example in (*corpora.ecbplus, *corpora.meantime, *corpora.whole):
        gold = example.gold(everywhere=True)
        marked = {head: realis.CLASSES.index(m) for head, m in zip(gold.heads, gold.realis, strict=True) if m}
        if marked:
            labels = np.array(list(marked.values()))
            yield rows_of(
                realis.features(example.parse, np.array(list(marked))), labels, realis.WEIGHTS[labels]
            )


def subevent_rows(examples: Iterable[Example]) -> Iterator[Rows]:
    """The pairs of mentions from different chains, in the texts that have sub-events."""
    random = np.random.default_rng(0)
    for example in examples:
        if not example.text.document.sub_chains:
            continue
        gold = example.gold()
        part_of = np.zeros((len(example.text.document.chains or ()),) * 2, bool)
        for link in subevents.closure(example.text.document.sub_chains):
            part_of[link] = True
        mentions = pairs.Mentions(example.parse, gold.heads)
        for block in pairs.pairs_to_compare(mentions):
            earlier, later = gold.chain_of[block.earlier], gold.chain_of[block.later]
            labels = np.select(
                [part_of[later, earlier], part_of[earlier, later]],
                [subevents.LATER_IS_PART, subevents.EARLIER_IS_PART],
                subevents.UNRELATED,
            )
            chance = np.where(labels == subevents.UNRELATED, _EASY_PAIRS_KEPT, 1)
            kept = (earlier != later) & (random.random(len(chance)) < chance)
            sample = pairs.Pairs(block.earlier[kept], block.later[kept])
            yield rows_of(pairs.features(mentions, sample), labels[kept], 1 / chance[kept])
