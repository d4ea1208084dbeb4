"""The bookkeeping by which `infer subevents` redoes only what changed.

Guesses are kept on private nodes, batch by batch, where no reader looks. One last transaction turns them
into predictions, so a run that is killed leaves the earlier predictions whole, and the next one resumes.
"""

import uuid
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

import orjson

from eventkb.batches import batches
from eventkb.database import Row, Transaction
from eventkb.errors import DatabaseError
from eventkb.pairs import Above, Facts, Guess, Key, Pair, PlacedLink
from eventkb.progress import Advance
from eventkb.store.predictions import Predictions, read_above

_EVENTS = 500
_PAIRS = 2000
_DECIDED_EVENTS = 10_000
_NEVER = -1

Decide = Callable[[Mapping[str, Above]], Mapping[Key, float]]


class State(NamedTuple):
    up_to_date: bool
    edges: int


class Work(NamedTuple):
    """Pairs whose guesses are out of date, and the events that are done once these are."""

    stale: list[Key]
    done: list[Row]
    pairs: list[Pair]  # those of `stale` that can be predicted
    facts: dict[str, Facts]


def state_of(kb: Predictions, model: str) -> State:
    [row] = kb.db.read("subevents/state")
    return State(row["model"] == model and row["tick"] == row["now"], row["edges"])


class Run:
    """One run of `infer` with one model: `note_changes`, then `save` for all of `work`, then `publish`."""

    def __init__(self, kb: Predictions, model: str, *, full: bool = False) -> None:
        self._kb, self._model, self._full, self._id = kb, model, full, uuid.uuid4().hex
        [row] = kb.db.write(lambda tx: tx.run("subevents/begin", model=model, full=full, run=self._id))
        # No run of this model has finished, so every event counts as changed.
        self._from_the_start = row["tick"] == _NEVER
        titles, self._tick = kb.changes_since(row["tick"])
        self.changed = sorted(titles)
        self.rewritten: dict[str, str] = {}  # the digest of each article that was not scored as it is now
        self._all_rewritten = self._from_the_start  # unless a killed run has scored some already

    def note_changes(self, advance: Advance) -> None:
        for titles in batches(self.changed, _EVENTS):
            events: dict[str, Row] = {
                title: {"title": title, "rewritten": True, "facts": None} for title in titles
            }
            for facts, checksum, scored in self._kb.readings(titles):
                digest = f"{self._model} {checksum:x}"
                if digest == scored and not self._full:
                    events[facts.title]["rewritten"] = self._all_rewritten = False
                else:
                    events[facts.title]["facts"] = orjson.dumps(tuple(facts))
                    self.rewritten[facts.title] = digest
            self._write(("subevents/note_events", {"events": list(events.values())}))
            advance(len(titles))

    def work(self) -> Iterator[Work]:
        for titles in batches(self.changed, _EVENTS):
            # A rewritten article sees to the links that it holds; if all are, that covers every pair.
            rewritten = [] if self._all_rewritten else [title for title in titles if title in self.rewritten]
            stale: set[Key] = set()
            done = []
            for row in self._kb.db.read("subevents/neighbours", titles=titles, rewritten=rewritten):
                title, links = row["title"], sorted(map(tuple, row["links"]))
                stale.update((min(title, other), max(title, other)) for other in self._affected(row, links))
                packed = zlib.compress(orjson.dumps(links), level=1)
                done.append({"title": title, "digest": self.rewritten.get(title), "links": packed})
            *earlier, last = list(batches(sorted(stale), _PAIRS)) or [[]]
            yield from (self._work(keys, []) for keys in earlier)
            yield self._work(last, done)

    def save(self, stale: list[Key], done: list[Row], guesses: Iterable[Guess]) -> None:
        self._write(
            ("subevents/clear_guesses", {"pairs": stale}),
            ("subevents/put_guesses", {"guesses": [guess._asdict() for guess in guesses]}),
            ("subevents/mark_scored", {"events": done}),
        )

    def publish(self, decide: Decide) -> None:
        """Replace the predicted parents of every event that may have other ones now, atomically.

        `decide` gets events with all that may lie above them, and returns the edges with their confidence.
        """

        def replace(tx: Transaction) -> None:
            self._check(tx)
            moved = {row["title"] for row in tx.run("subevents/take_moved")}
            affected = moved if self._from_the_start else _with_all_below(tx, moved)
            for titles in batches(sorted(affected.union(self.changed)), _DECIDED_EVENTS):
                wanted = set(titles)
                edges = decide(_with_all_above(tx, titles))
                tx.run("subevents/withdraw", titles=titles)
                rows = [(*key, confidence) for key, confidence in edges.items() if key[0] in wanted]
                tx.run("subevents/publish", edges=rows, model=self._model)
            tx.run("subevents/finish", tick=self._tick)

        self._kb.db.write(replace)

    def _affected(self, row: Row, links: list[tuple[str, int]]) -> Iterator[str]:
        """The events whose pair with this one must be scored again."""
        packed = row["scored_links"]
        before = set(map(tuple, orjson.loads(zlib.decompress(packed)))) if packed else set()
        differing = (
            before.union(links) if row["title"] in self.rewritten else before.symmetric_difference(links)
        )
        yield from (target for target, _ in differing)
        yield from (source for source in row["sources"] if source not in self.rewritten)

    def _work(self, stale: list[Key], done: list[Row]) -> Work:
        rows = self._kb.db.read("subevents/links", pairs=stale)
        titles = list({title for row in rows for title in row["pair"]})
        kept = (
            Facts(*orjson.loads(row["facts"]))
            for row in self._kb.db.read("subevents/kept_facts", titles=titles)
        )
        facts = {event.title: event for event in kept}
        # An article that arrived during this run has no facts yet, and is the next run's.
        pairs = [
            Pair(*row["pair"], *(tuple(map(PlacedLink._make, links)) for links in row["links"]))
            for row in rows
            if facts.keys() >= set(row["pair"])
        ]
        return Work(stale, done, pairs, facts)

    def _write(self, *queries: tuple[str, Row]) -> None:
        def write(tx: Transaction) -> None:
            self._check(tx)
            for name, parameters in queries:
                tx.run(name, **parameters)

        self._kb.db.write(write)

    def _check(self, tx: Transaction) -> None:
        if tx.run("subevents/state")[0]["run"] != self._id:
            raise DatabaseError(
                "Another `infer` or a reset began meanwhile, so this run stopped. Nothing is lost."
            )


def _with_all_below(tx: Transaction, titles: set[str]) -> set[str]:
    found, frontier = set(titles), titles
    while frontier:
        frontier = set(tx.run("subevents/below", titles=list(frontier))[0]["titles"]) - found
        found |= frontier
    return found


def _with_all_above(tx: Transaction, titles: Collection[str]) -> dict[str, Above]:
    found: dict[str, Above] = {}
    while titles:
        level = read_above(tx.run("subevents/above", titles=list(titles)))
        found |= level
        titles = {
            parent for above in level.values() for parent in (*above.stated, *above.guesses)
        } - found.keys()
    return found
