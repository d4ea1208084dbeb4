"""Runs protocols, and tabulates their scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from eventkb import KnowledgeBase
from eventkb.errors import InputError
from eventkb.inference.subevents import protocols
from eventkb.inference.subevents.files import model_name
from eventkb.inference.subevents.options import Protocol
from eventkb.inference.subevents.protocols import Fold, Prediction
from eventkb.inference.subevents.sample import Sample
from eventkb.inference.subevents.scores import Outcome, score
from eventkb.inference.subevents.seri import parse_pairs
from eventkb.inference.subevents.storage import load
from eventkb.inference.subevents.training import MIN_PAIRS, Trainer, check_labels
from eventkb.inference.weights import Weights
from eventkb.pairs import Labelled
from eventkb.progress import log, step

Row = dict[str, Any]

_HUB_SHARE = 0.1  # an event above this share of the related pairs gets rows without it
_SUBJECT_KINDS = {
    "conflicts": ("war", "campaign", "battle", "operation", "attack", "uprising"),
    "disasters": ("storm", "storm season", "earthquake", "disaster", "epidemic", "accident"),
    "politics": ("election", "summit", "protest", "crisis", "trial"),
    "sport": ("sport",),
}
_SUBJECTS = {kind: subject for subject, kinds in _SUBJECT_KINDS.items() for kind in kinds}


@dataclass
class Evaluation:
    """Scores named sets of labelled pairs, or else the graph's own labels."""

    kb: KnowledgeBase
    given: Mapping[str, Sequence[Labelled]] | None = None
    seed: int = 0
    titles: bool = True
    halves: bool = False
    workers: int | None = None
    scheduler: str | None = None

    def rows(self, protocol: Protocol) -> list[Row]:
        runs: dict[Protocol, Callable[[], Iterator[Row]]] = {
            Protocol.paper: self._paper,
            Protocol.pairs: self._pairs,
            Protocol.articles: self._articles,
            Protocol.subjects: self._subjects,
            Protocol.in_use: self._in_use,
        }
        if protocol is not Protocol.in_use:
            check_labels(self._labels)
        elif not self._gold:
            raise InputError(
                "No linked pair has a label. Ingest articles that have “Part of”, or give --pairs."
            )
        with step(f"Scoring by the protocol {protocol}"):
            return [{"protocol": str(protocol), **row} for row in runs[protocol]()]

    @cached_property
    def _sample(self) -> Sample:
        pairs = [pair for listed in (self.given or {}).values() for pair in listed]
        return Sample.read(self.kb, sorted({title for pair in pairs for title in (pair.a, pair.b)}) or None)

    @cached_property
    def _labels(self) -> list[Labelled]:
        return sorted(self.kb.labels(self._sample.facts))

    @cached_property
    def _sets(self) -> Mapping[str, Sequence[Labelled]]:
        sets: dict[str, list[Labelled]] = defaultdict(list)
        for name, pairs in (self.given or {"graph": self._labels}).items():
            sets[name] += pairs
            for pair in sorted(pairs, key=protocols.half) if self.halves else ():
                sets[f"{name}, {protocols.half(pair)} half"].append(pair)
        return sets

    @cached_property
    def _gold(self) -> list[Labelled]:
        return sorted({pair for listed in self._sets.values() for pair in listed})

    @property
    def _model(self) -> str:
        return "default" if self.titles else "default, no titles"

    def _paper(self) -> Iterator[Row]:
        pairs = self._sample.labelled([*self._labels, *self._gold])
        parsed = parse_pairs(pairs, workers=self.workers, scheduler=self.scheduler)
        for model, folds in protocols.paper_table(parsed, self._labels, self._gold, self.seed):
            for name, pairs_in_set in self._sets.items():
                yield from self._row(model, name, "labels", folds, pairs_in_set)

    def _pairs(self) -> Iterator[Row]:
        folds = protocols.pair_folds(self._sample, self._labels, self._gold, self.seed, titles=self.titles)
        yield from self._table(self._model, list(folds))

    def _articles(self) -> Iterator[Row]:
        trainer = Trainer(self._sample, titles=self.titles)
        splits = protocols.event_folds(self._sample, self.seed)
        folds = [
            protocols.hold_out_events(self.kb, self._sample, trainer, hidden, self._gold) for hidden in splits
        ]
        yield from self._table(self._model, folds)

    def _subjects(self) -> Iterator[Row]:
        trainer = Trainer(self._sample, titles=self.titles)
        for subject, hidden in sorted(self._events_by_subject().items()):
            related = sum(pair.label != "none" and not hidden.isdisjoint(pair[:2]) for pair in self._gold)
            if related < MIN_PAIRS:
                continue
            try:
                fold = protocols.hold_out_events(self.kb, self._sample, trainer, hidden, self._gold)
            except InputError:
                log.warning("Without %s there is too little to learn from.", subject)
            else:
                yield from self._table(f"{self._model} without {subject}", [fold])

    def _in_use(self) -> Iterator[Row]:
        file = Weights.subevents.in_use(self.kb.home)
        trained = load(file)
        for name, pairs in self._sets.items():
            if seen := sum(map(trained.has_seen, pairs)):
                log.warning(
                    "The model was trained on %s of the %s pairs in %s, so their score flatters it.",
                    seen,
                    len(pairs),
                    name,
                )
        conditions = {
            "no infobox": self._sample.without_infoboxes(),
            "no “Part of”": replace(self._sample, stated=()),
        }
        for condition, sample in conditions.items():
            fold = Fold(Prediction.of(trained.model, sample), self._gold)
            yield from self._table(f"{model_name(file)}, {condition}", [fold])

    def _table(self, model: str, folds: Sequence[Fold]) -> Iterator[Row]:
        outcomes = {
            "labels": [list(map(fold.prediction.label, fold.tested)) for fold in folds],
            "closure": [list(map(fold.prediction.closure, fold.tested)) for fold in folds],
        }
        tested = {pair for fold in folds for pair in fold.tested}
        for name, listed in self._sets.items():
            parts = {name: [pair for pair in listed if pair in tested]}
            if (hub := _hub(listed)) and hub == _hub(parts[name]):
                parts[f"{name} without {hub}"] = [pair for pair in listed if hub not in (pair.a, pair.b)]
            for part, pairs in parts.items():
                for scored, results in outcomes.items():
                    yield from self._row(model, part, scored, results, pairs)

    def _row(
        self,
        model: str,
        name: str,
        scored: str,
        folds: Iterable[Sequence[Outcome]],
        pairs: Iterable[Labelled],
    ) -> Iterator[Row]:
        wanted = {ordered for pair in pairs for ordered in (pair, pair.reversed())}
        kept = [[outcome for outcome in fold if outcome.gold in wanted] for fold in folds]
        if any(kept):
            yield {"model": model, "set": name, "scored": scored, **score(kept, self.seed)._asdict()}

    def _events_by_subject(self) -> dict[str, set[str]]:
        """By kind; the events of the largest hub's subject and time are a subject of their own."""
        facts = self._sample.facts
        hub = facts.get(_hub(self._labels) or "")
        subjects = defaultdict(set)
        for title, event in facts.items():
            subject = _SUBJECTS.get(event.kind, "other events")
            if (
                hub
                and hub.start is not None
                and subject == _SUBJECTS.get(hub.kind)
                and hub.may_overlap(event)
            ):
                subject = hub.title
            subjects[subject].add(title)
        return subjects


def _hub(pairs: Iterable[Labelled]) -> str | None:
    parents = Counter(pair.b if pair.label == "sub" else pair.a for pair in pairs if pair.label != "none")
    large = (
        title
        for title, count in parents.most_common(1)
        if count >= max(MIN_PAIRS, _HUB_SHARE * parents.total())
    )
    return next(large, None)
