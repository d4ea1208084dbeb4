"""Trains the default model, also on what it will meet: no infobox, short articles, few stated edges."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from eventkb.errors import InputError
from eventkb.inference.subevents import context
from eventkb.inference.subevents.base import both_ways, guesses_from
from eventkb.inference.subevents.default import CARRIED, DefaultModel, Table
from eventkb.inference.subevents.features import reads_a_title, trend
from eventkb.inference.subevents.learners import Array, Blend, WordModel
from eventkb.inference.subevents.sample import Sample, draw, ordered_labels
from eventkb.pages import LEAD_SECTION
from eventkb.pairs import Facts, Guess, Key, Labelled, Pair, PlacedLink

MIN_PAIRS = 20  # related ones, and as many unrelated
_INNER_FOLDS = 4
# The share of events whose stated edges are hidden, and of events that are absent.
_CONDITIONS = ((1.0, 0.0), (1.0, 0.5), (0.2, 0.0), (0.5, 0.0))


class Trainer:
    """Holds a sample's features, so that it can be fitted to several sets of labels."""

    def __init__(self, sample: Sample, *, titles: bool = True) -> None:
        self._versions = [sample, sample.without_infoboxes(), _shortened(sample)]
        self._tables = [Table.of(version.pairs, version.facts) for version in self._versions]
        self._names = self._tables[0].names
        if not titles:
            for table in self._tables:
                table.rows[:, [reads_a_title(name) for name in self._names]] = 0

    def fit(self, labels: Sequence[Labelled], stated: Sequence[Key] = ()) -> DefaultModel:
        """Each step learns from the previous one's answers on pairs which that one did not see."""
        check_labels(labels)
        known = ordered_labels(labels)
        keys = [[pair[:2] for pair in both_ways(version.pairs)] for version in self._versions]
        truth = [np.array([known.get(key, (False, 0.0)) for key in version]).T for version in keys]
        fold_of = _folds(labels)
        folds = [np.array([fold_of.get(key, 0) for key in version]) for version in keys]

        def fit_words(left_out: int) -> WordModel:
            answers, weights = truth[0]
            return WordModel.fit(
                self._tables[0].words, answers, weights * (folds[0] != left_out), strength=0.3, min_count=3
            )

        word_models = [fit_words(fold) for fold in range(_INNER_FOLDS)]
        rows = np.concatenate([
            table.with_wording(np.choose(fold, [model.logits(table.words)[:, 0] for model in word_models]))
            for table, fold in zip(self._tables, folds, strict=True)
        ])  # fmt: skip
        (answers, weights), fold = np.concatenate(truth, axis=1), np.concatenate(folds)

        def fit_articles(left_out: int) -> Blend:
            used = (weights > 0) & (fold != left_out)
            trends = [*map(trend, self._names), 1, -1]
            return Blend.fit(
                rows[used], answers[used], weights[used] / 2, trends=trends, trees=150, depth=5, linear=0.4
            )

        logits = np.zeros(len(rows))
        for left_out in range(_INNER_FOLDS):
            logits[fold == left_out] = fit_articles(left_out).logits(rows[fold == left_out])
        parts = np.split(logits, np.cumsum([len(version) for version in keys])[:-1])
        return DefaultModel(fit_words(-1), fit_articles(-1), self._fit_hierarchy(parts, known, stated))

    def _fit_hierarchy(
        self, logits: list[Array], known: dict[Key, tuple[bool, float]], stated: Sequence[Key]
    ) -> Blend:
        examples = [
            (row, *known[key])
            for number, (version, table, part) in enumerate(
                zip(self._versions, self._tables, logits, strict=True)
            )
            for key, row in _in_context(
                replace(version, stated=stated), list(guesses_from(version.pairs, table.clues(part))), number
            )
            if key in known
        ]
        if len({answer for _, answer, _ in examples}) < 2:
            return Blend.passing_on(1, width=2 + len(CARRIED) + len(context.TRENDS))
        rows, answers, weights = map(np.array, zip(*examples, strict=True))
        trends = [1, 1, *map(trend, CARRIED), *context.TRENDS.values()]
        return Blend.fit(rows, answers, weights / 10, trends=trends, trees=100, depth=3, linear=0.5)


def check_labels(labels: Sequence[Labelled]) -> None:
    related = sum(pair.label != "none" for pair in labels)
    if min(related, len(labels) - related) < MIN_PAIRS:
        raise InputError(
            f"Too little to learn from: of the linked pairs, {related} are stated to be related and "
            f"{len(labels) - related} are known not to be, and training needs {MIN_PAIRS} of each. Ingest more "
            "articles that have “Part of”, or confirm and reject more pairs. The shipped model needs no training."
        )


def _folds(labels: Sequence[Labelled]) -> dict[Key, int]:
    """Dealt in turn, class by class, so that every fold has both."""
    dealt = sorted(labels, key=lambda pair: (pair.label == "none", draw("inner", *sorted(pair[:2]))))
    return {key: n % _INNER_FOLDS for n, (a, b, *_) in enumerate(dealt) for key in ((a, b), (b, a))}


def _in_context(sample: Sample, guesses: list[Guess], number: int) -> Iterator[tuple[Key, list[float]]]:
    """Guesses as `infer` meets them. Only those of events without stated edges count: others show their label."""
    for hidden_share, absent_share in _CONDITIONS:
        hidden = {title for title in sample.facts if draw("hidden", number, title) < hidden_share}
        absent = {title for title in sample.facts if draw("absent", number, title) < absent_share}
        events = sample.hiding(hidden).above(guess for guess in guesses if absent.isdisjoint(guess[:2]))
        yield from ((key, row) for key, row in context.context_rows(events) if not hidden.isdisjoint(key))


def _shortened(sample: Sample) -> Sample:
    """As if the articles were short: fewer links, and often no infobox, categories or dates."""
    kept = {title: draw("length", title) ** 3 for title in sample.facts}

    def facts(event: Facts) -> Facts:
        title = event.title
        if draw("infobox", title) < 0.5:
            event = event.without_infobox()
        if draw("dates", title) < 0.15:
            event = event._replace(start=None, end=None, prose_start=None, prose_end=None)
        return event._replace(
            categories=event.categories if draw("categories", title) < 0.5 else (),
            targets=[target for target in event.targets if target < 2**32 * max(kept[title], 0.03)],
        )

    def links(title: str, placed: tuple[PlacedLink, ...]) -> tuple[PlacedLink, ...]:
        return tuple(
            link
            for link in placed
            if link.section == LEAD_SECTION or draw(title, link.position) < kept[title]
        )

    pairs = [Pair(a, b, links(a, up), links(b, down)) for a, b, up, down in sample.pairs]
    return replace(
        sample,
        facts={title: facts(event) for title, event in sample.facts.items()},
        pairs=[pair for pair in pairs if pair.a_to_b or pair.b_to_a] or sample.pairs,
    )
