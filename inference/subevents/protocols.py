"""The ways to hold labels out. Training labels always come from the graph, never from the pairs to score."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from eventkb import KnowledgeBase
from eventkb.inference.subevents.base import Model
from eventkb.inference.subevents.decoding import THRESHOLD, Parents, decode, reaches
from eventkb.inference.subevents.options import FEATURE_GROUPS
from eventkb.inference.subevents.sample import Sample, draw
from eventkb.inference.subevents.scores import Outcome
from eventkb.inference.subevents.seri import Parsed, SeriModel, is_turned
from eventkb.inference.subevents.training import Trainer, check_labels
from eventkb.pairs import Key, Label, Labelled

FOLDS = 5
_CLASSES: tuple[Label, ...] = ("none", "sub", "sup")


class Prediction(NamedTuple):
    """What a model says of a sample: each guess's confidence, and the edges that `infer` would write."""

    confidences: Mapping[Key, float]
    edges: Mapping[Key, float]
    stated: Parents
    parents: Parents  # stated and predicted

    @classmethod
    def of(cls, model: Model, sample: Sample) -> "Prediction":
        events = sample.above(model.guess(sample.pairs, sample.facts))
        confidences = model.confidences(events)
        edges = decode(events, confidences)
        parents = defaultdict(list, {title: list(above.stated) for title, above in events.items()})
        for child, parent in edges:
            parents[child].append(parent)
        return cls(confidences, edges, {title: above.stated for title, above in events.items()}, parents)

    def label(self, gold: Labelled) -> Outcome:
        """The pair's own label; the hierarchy's where it has no guess, as when its dates do not overlap."""
        if (stated := _closure_label(self.stated, gold)) != "none":
            return Outcome(gold, stated)
        sub, sup = self.confidences.get((gold.a, gold.b), 0), self.confidences.get((gold.b, gold.a), 0)
        if not sub and not sup and (implied := _closure_label(self.parents, gold)) != "none":
            return Outcome(gold, implied)
        if max(sub, sup) < THRESHOLD:
            return Outcome(gold, "none", 1 - sub - sup)
        return Outcome(gold, "sub" if sub > sup else "sup", max(sub, sup))

    def closure(self, gold: Labelled) -> Outcome:
        """What a user would read off the hierarchy; with a confidence if the pair is one of its edges."""
        confidence = self.edges.get((gold.a, gold.b)) or self.edges.get((gold.b, gold.a))
        return Outcome(gold, _closure_label(self.parents, gold), confidence)


class Fold(NamedTuple):
    prediction: Prediction
    tested: Sequence[Labelled]


def paper_table(
    parsed: Mapping[Key, Parsed], labels: Sequence[Labelled], gold: Sequence[Labelled], seed: int
) -> Iterator[tuple[str, list[list[Outcome]]]]:
    """The paper's eight models, each with its outcomes on five folds of pairs."""
    splits = list(_split_pairs(labels, [_oriented(pair, seed) for pair in gold], seed))
    features = {(b, a): (back, forth) for (a, b), (forth, back) in parsed.items()} | dict(parsed)
    for both_directions in (False, True):
        for groups, group in enumerate(FEATURE_GROUPS, 1):
            folds = []
            for train, tested in splits:
                model = SeriModel.fit(
                    parsed, train, groups=groups, both_directions=both_directions, seed=seed
                )
                linked = [pair for pair in tested if (pair.a, pair.b) in features]
                classes = model.classes(features[pair.a, pair.b] for pair in linked).argmax(axis=1)
                answers = dict(zip(linked, classes, strict=True))
                folds.append([Outcome(pair, _CLASSES[answers.get(pair, 0)]) for pair in tested])
            yield f"seri, {'bi' if both_directions else 'uni'}: {'+ ' * (groups > 1)}{group}", folds


def pair_folds(
    sample: Sample, labels: Sequence[Labelled], gold: Sequence[Labelled], seed: int, *, titles: bool = True
) -> Iterator[Fold]:
    """The paper's protocol: pairs are split, and nothing comes from any infobox."""
    bare = sample.without_infoboxes()
    trainer = Trainer(bare, titles=titles)
    for train, tested in _split_pairs(labels, gold, seed):
        yield Fold(Prediction.of(trainer.fit(train), bare), tested)


def event_folds(sample: Sample, seed: int) -> list[set[str]]:
    return [
        {title for title in sample.facts if int(FOLDS * draw(seed, title)) == fold} for fold in range(FOLDS)
    ]


def hold_out_events(
    kb: KnowledgeBase, sample: Sample, trainer: Trainer, hidden: Collection[str], gold: Sequence[Labelled]
) -> Fold:
    """New articles: every stated edge that touches one is hidden, from the training labels' closure too."""
    visible = sample.hiding(hidden)
    model = trainer.fit(sorted(kb.labels(sample.facts, hidden=hidden)), visible.stated)
    return Fold(
        Prediction.of(model, visible), [pair for pair in gold if pair.a in hidden or pair.b in hidden]
    )


def pair_fold(pair: Labelled, seed: int) -> int:
    return int(FOLDS * draw(seed, *sorted((pair.a, pair.b))))


def half(pair: Labelled) -> str:
    """The same for every seed."""
    return "development" if draw("development", *sorted((pair.a, pair.b))) < 0.5 else "held-out"


def _split_pairs(
    labels: Sequence[Labelled], gold: Sequence[Labelled], seed: int
) -> Iterator[tuple[list[Labelled], list[Labelled]]]:
    for fold in range(FOLDS):
        train = [pair for pair in labels if pair_fold(pair, seed) != fold]
        check_labels(train)
        yield train, [pair for pair in gold if pair_fold(pair, seed) == fold]


def _oriented(pair: Labelled, seed: int) -> Labelled:
    return pair.reversed() if is_turned((pair.a, pair.b), seed) else pair


def _closure_label(parents: Parents, pair: Labelled) -> Label:
    if reaches(parents, [pair.a], {pair.b}):
        return "sub"
    return "sup" if reaches(parents, [pair.b], {pair.a}) else "none"
