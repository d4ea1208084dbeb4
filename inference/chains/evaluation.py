"""Scores each stage on annotated texts, beside its baselines."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np

from eventkb.inference.chains import coreference, pairs, realis, subevents, triggers
from eventkb.inference.chains.analysis import analyse_parse, compare
from eventkb.inference.chains.examples import Example
from eventkb.inference.chains.metrics import (
    Partition,
    Score,
    coreference_scores,
    set_score,
    without_singletons,
)
from eventkb.inference.chains.models import Models
from eventkb.inference.chains.parsing import Indexes


class Result(NamedTuple):
    """One line of the table."""

    stage: str
    system: str
    measure: str
    score: Score


Stage = Callable[[Sequence[Example], Models], list[Result]]


def trigger_results(examples: Sequence[Example], models: Models) -> list[Result]:
    """Head words of mentions, in the fully annotated sentences."""
    gold: set[Hashable] = set()
    found: dict[str, set[Hashable]] = {"every verb": set(), "default": set()}
    for number, example in enumerate(examples):
        parse = example.parse
        gold.update((number, head) for head in example.gold().heads.tolist())
        verbs = np.flatnonzero([token.pos_ == "VERB" for token in parse.tokens])
        selected = triggers.select(parse, triggers.probabilities(parse, models.triggers))
        for heads, system in zip((verbs, selected), found.values(), strict=True):
            system.update((number, head) for head in heads[example.annotated(heads)].tolist())
    return [Result("triggers", name, "head word", set_score(gold, heads)) for name, heads in found.items()]


def coreference_results(examples: Sequence[Example], models: Models) -> list[Result]:
    """Chains of two or more mentions: over the gold mentions, and from raw text."""
    documents: dict[str, list[tuple[Partition, Partition]]] = {}
    for example in examples:
        gold = example.gold()
        key = without_singletons(gold.heads.tolist(), gold.chain_of.tolist())
        raw = analyse_parse(example.parse, models)
        judged = example.annotated(raw.heads)
        lemmas = coreference.numbered(pairs.lemma_of(example.parse, head) for head in gold.heads.tolist())
        scores = compare(example.parse, gold.heads, models).coreference
        systems = {
            "same lemma": (gold.heads, lemmas),
            "published pairwise": (gold.heads, _published_chains(example, gold.heads, models)),
            "default": (gold.heads, coreference.chains(example.parse, gold.heads, scores)),
            "default, from raw text": (raw.heads[judged], raw.chain_of[judged]),
        }
        for name, (heads, chain_of) in systems.items():
            documents.setdefault(name, []).append(
                (key, without_singletons(heads.tolist(), chain_of.tolist()))
            )
    return [
        Result("coreference", name, measure, score)
        for name, partitions in documents.items()
        for measure, score in coreference_scores(partitions).items()
    ]


def subevent_results(examples: Sequence[Example], models: Models) -> list[Result]:
    """Every ordered pair of gold mentions, under the closure of the links; the direction must be right."""
    gold: set[Hashable] = set()
    found: dict[str, set[Hashable]] = {}
    for number, example in enumerate(examples):
        heads, chain_of, _ = example.gold()
        gold |= _mention_pairs(number, chain_of, example.text.document.sub_chains)
        compared = compare(example.parse, heads, models)
        predicted = coreference.chains(example.parse, heads, compared.coreference)
        first = int(chain_of[0]) if len(heads) else 0
        systems = {
            "all under the first event": (
                chain_of,
                tuple((c, first) for c in set(chain_of.tolist()) - {first}),
            ),
            "default, gold chains": (chain_of, compared.sub_chains(chain_of)),
            "default": (predicted, compared.sub_chains(predicted)),
        }
        for name, (chains, links) in systems.items():
            found.setdefault(name, set()).update(_mention_pairs(number, chains, links))
    return [Result("sub-events", name, "all pairs", set_score(gold, links)) for name, links in found.items()]


def realis_results(examples: Sequence[Example], models: Models) -> list[Result]:
    """The class of each gold mention that has one."""
    gold: set[tuple[int, int, str]] = set()
    found: set[tuple[int, int, str]] = set()
    for number, example in enumerate(examples):
        heads, _, marks = example.gold()
        if any(marks):
            predicted = models.realis.predict(realis.features(example.parse, heads)).argmax(axis=1)
            gold.update((number, index, mark) for index, mark in enumerate(marks) if mark)
            found.update((number, i, realis.CLASSES[predicted[i]]) for i, mark in enumerate(marks) if mark)
    always = {(number, index, "Actual") for number, index, _ in gold}
    return [
        Result("realis", "always Actual", "micro", set_score(gold, always)),
        Result("realis", "default", "micro", set_score(gold, found)),
        *(
            Result(
                "realis",
                "default",
                name,
                set_score(*({m for m in side if m[2] == name} for side in (gold, found))),
            )
            for name in realis.CLASSES
        ),
    ]


def _published_chains(example: Example, heads: Indexes, models: Models) -> Indexes:
    if len(heads) < 2:
        return np.arange(len(heads))
    mentions = pairs.Mentions(example.parse, heads)
    blocks = list(pairs.pairs_to_compare(mentions))
    scores = np.concatenate(
        [models.pairwise.predict(pairs.published_features(mentions, b))[:, 1] for b in blocks]
    )
    compared = pairs.Pairs(*map(np.concatenate, zip(*blocks, strict=True)))
    return coreference.cluster(pairs.symmetric(compared, scores, len(heads)), coreference.PUBLISHED_THRESHOLD)


def _mention_pairs(number: int, chain_of: Indexes, links: tuple[tuple[int, int], ...]) -> set[Hashable]:
    return {
        (number, part, whole)
        for child, parent in subevents.closure(links)
        for part in np.flatnonzero(chain_of == child).tolist()
        for whole in np.flatnonzero(chain_of == parent).tolist()
    }
