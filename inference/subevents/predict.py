"""Brings a knowledge base's predicted edges up to date."""

from functools import partial

from eventkb import KnowledgeBase
from eventkb.database import Row
from eventkb.inference.subevents.base import Model
from eventkb.pairs import Guess, Key
from eventkb.parallel import parallel_map
from eventkb.progress import step
from eventkb.store.guesses import Run, Work


def update(
    kb: KnowledgeBase, model: Model, name: str, *, full: bool, workers: int | None, scheduler: str | None
) -> tuple[int, int]:
    """Returns how many articles were new or rewritten, and how many pairs were scored."""
    run = Run(kb, name, full=full)
    with step("Reading changed events", len(run.changed)) as advance:
        run.note_changes(advance)
    scored = 0
    with step("Scoring linked pairs", len(run.changed)) as advance:
        results = parallel_map(partial(_guess, model), run.work(), workers=workers, scheduler=scheduler)
        for stale, done, count, guesses in results:
            run.save(stale, done, guesses)
            scored += count
            advance(len(done))
    with step("Building the hierarchy"):
        run.publish(model.decide)
    return len(run.rewritten), scored


def _guess(model: Model, work: Work) -> tuple[list[Key], list[Row], int, list[Guess]]:
    return work.stale, work.done, len(work.pairs), model.guess(work.pairs, work.facts)
