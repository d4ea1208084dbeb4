"""Trains every stage, each on the corpora that annotate it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from eventkb.inference.chains import coreference, pairs, realis, subevents, triggers
from eventkb.inference.chains.analysis import Analysis, analyse_parse
from eventkb.inference.chains.examples import Example
from eventkb.inference.chains.models import Models
from eventkb.inference.chains.network import Codes, Features, Network, Recipe, fit
from eventkb.inference.chains.parsing import Indexes
from eventkb.inference.encoder import Floats
from eventkb.progress import step

_UNKNOWN = -1
_EASY_PAIRS_KEPT = 0.2  # of the negative pairs with unlike words; their weight makes up for the rest
_LIKE_WORDS = 0.45  # cosine of two lemmas

PairFeatures = Callable[[pairs.Mentions, pairs.Pairs], Features]


class Corpora(NamedTuple):
    """The training texts, by what is known of them."""

    ecbplus: Sequence[Example]  # in some sentences: triggers, chains, generic and negation marks
    meantime: Sequence[Example]  # triggers and factuality
    whole: Sequence[Example]  # all chains, with realis and sub-events
    central: Sequence[Example]  # one chain, throughout the text


class Rows(NamedTuple):
    """Weighted training examples."""

    features: Features
    labels: Codes
    weights: Floats


class Chained(NamedTuple):
    """A text's mentions with their chains, where known."""

    mentions: pairs.Mentions
    chain_of: Indexes
    weight: float


def train(corpora: Corpora) -> Models:
    """Train all stages, with fixed seeds."""
    with step("Training", len(Models._fields)) as advance:

        def trained(rows: Iterable[Rows], classes: int, recipe: Recipe) -> Network:
            network = fit_rows(rows, classes, recipe)
            advance(1)
            return network

        finder = trained(trigger_rows(corpora), 2, triggers.RECIPE)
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


def held_out_analyses(
    corpora: Corpora, models: Models, *, folds: int = 3
) -> Iterator[tuple[Example, Analysis]]:
    """Each text with a central chain, analysed from raw text by trigger and coreference models that never saw it.

    A model that builds on these stages must be trained on such output: on their own training texts they
    are right far more often than they will be on a user's.
    """
    for fold in range(folds):
        rest = Corpora(*([e for e in part if _fold(e, folds) != fold] for part in corpora))
        finder = fit_rows(trigger_rows(rest), 2, triggers.RECIPE)
        linker = fit_rows(
            coreference_rows(chained_texts(rest, finder), pairs.features), 2, coreference.RECIPE
        )
        fitted = models._replace(triggers=finder, coreference=linker)
        for example in corpora.central:
            if _fold(example, folds) == fold:
                yield example, analyse_parse(example.parse, fitted)


def _fold(example: Example, folds: int) -> int:
    # The texts of an ECB+ topic retell one story, so they stay together.
    return crc32(str(example.text.topic or example.text.document.id).encode()) % folds


def fit_rows(rows: Iterable[Rows], classes: int, recipe: Recipe) -> Network:
    """One network from the rows of many texts."""
    features, labels, weights = zip(*rows, strict=True)
    joined = Features.join(features)
    del features
    return fit(joined, np.concatenate(labels), np.concatenate(weights), classes=classes, recipe=recipe)


def trigger_rows(corpora: Corpora) -> Iterator[Rows]:
    """Every word of the annotated sentences, and the mentions of central chains as further positives."""
    for example in (*corpora.ecbplus, *corpora.meantime):
        tokens = triggers.candidates(example.parse)
        tokens = tokens[example.annotated(tokens)]
        yield _rows(triggers.features(example.parse, tokens), np.isin(tokens, example.gold().heads))
    for example in corpora.central:
        heads = example.gold().heads
        yield _rows(triggers.features(example.parse, heads), np.ones(len(heads)), 0.5)


def chained_texts(corpora: Corpora, finder: Network) -> Iterator[Chained]:
    """The texts with coreference. Around a central chain, `finder` supplies the other mentions."""
    for example in (*corpora.ecbplus, *corpora.whole):
        gold = example.gold()
        if len(gold.heads) > 1:
            yield Chained(pairs.Mentions(example.parse, gold.heads), gold.chain_of, 1)
    for example in corpora.central:
        central = example.gold().heads
        heads = np.union1d(
            central, triggers.select(example.parse, triggers.probabilities(example.parse, finder))
        )
        if len(heads) > 1:
            yield Chained(
                pairs.Mentions(example.parse, heads), np.where(np.isin(heads, central), 0, _UNKNOWN), 0.5
            )


def coreference_rows(texts: Iterable[Chained], features: PairFeatures) -> Iterator[Rows]:
    """The pairs of which at least one mention's chain is known."""
    random = np.random.default_rng(0)
    for mentions, chain_of, weight in texts:
        for block in pairs.pairs_to_compare(mentions):
            earlier, later = chain_of[block.earlier], chain_of[block.later]
            like = (mentions.lemma_vectors[block.earlier] * mentions.lemma_vectors[block.later]).sum(axis=1)
            chance = np.where((earlier == later) | (like > _LIKE_WORDS), 1, _EASY_PAIRS_KEPT)
            kept = (np.maximum(earlier, later) != _UNKNOWN) & (random.random(len(chance)) < chance)
            if kept.any():
                sample = pairs.Pairs(block.earlier[kept], block.later[kept])
                yield _rows(features(mentions, sample), (earlier == later)[kept], weight / chance[kept])


def realis_rows(corpora: Corpora) -> Iterator[Rows]:
    """The mentions that carry a mark."""
    for example in (*corpora.ecbplus, *corpora.meantime, *corpora.whole):
        gold = example.gold(everywhere=True)
        marked = {head: realis.CLASSES.index(m) for head, m in zip(gold.heads, gold.realis, strict=True) if m}
        if marked:
            yield _rows(
                realis.features(example.parse, np.array(list(marked))), np.array(list(marked.values()))
            )


def subevent_rows(examples: Iterable[Example]) -> Iterator[Rows]:
    """The pairs of mentions from different chains."""
    random = np.random.default_rng(0)
    for example in examples:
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
            yield _rows(pairs.features(mentions, sample), labels[kept], 1 / chance[kept])


def _rows(features: Features, labels: np.ndarray, weights: np.ndarray | float = 1) -> Rows:
    return Rows(features, labels.astype(np.int64), np.full(len(labels), weights, np.float32))
