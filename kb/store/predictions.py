"""Candidate pairs, their labels, and what their articles say."""

import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import orjson

from eventkb.batches import batches
from eventkb.database import Row
from eventkb.event_names import reads_as_event
from eventkb.pages import LEAD_SECTION, Link
from eventkb.pairs import Above, Facts, Labelled, Pair, PlacedLink
from eventkb.store.pages import Pages

_ARTICLES = 500


class Reading(NamedTuple):
    """An article's facts, a checksum of them and its links, and the digest that `infer` last recorded."""

    facts: Facts
    checksum: int
    scored: str | None


class Predictions(Pages):
    """Candidate pairs, their labels, and what their articles say."""

    def candidates(self, titles: Iterable[str] | None = None) -> Iterator[Pair]:
        """Each pair of events of which one article links to the other; among `titles`, if given."""
        for row in self.db.stream("candidates", titles=_listed(titles)):
            links = (tuple(PlacedLink(**link) for link in row[way]) for way in ("a_to_b", "b_to_a"))
            yield Pair(row["a"], row["b"], *links)

    def labels(
        self, titles: Iterable[str] | None = None, *, hidden: Iterable[str] | None = None
    ) -> Iterator[Labelled]:
        """The candidate pairs that stated edges or rulings label, as if `hidden` events were absent."""
        for row in self.db.stream("labels", titles=_listed(titles), hidden=_listed(hidden)):
            yield Labelled(**row)

    def readings(self, titles: Iterable[str]) -> Iterator[Reading]:
        """What the articles of these events say, "Part of" aside. Stubs and unknown titles give nothing."""
        for batch in batches(titles, _ARTICLES):
            contents = self.contents(batch)
            for row in self.db.read("subevents/facts", titles=batch):
                links = contents[row["title"]].links if row["title"] in contents else ()
                scored = row.pop("digest")
                facts = Facts(**row, **_targets(links))
                yield Reading(facts, zlib.crc32(orjson.dumps([facts, links], default=tuple)), scored)

    def above(self, titles: Collection[str]) -> dict[str, Above]:
        """The stated, rejected and guessed parents of these events."""
        return read_above(self.db.read("subevents/above", titles=list(titles)))

    def sample_events(self, limit: int, seeds: Iterable[str] | None = None) -> list[str]:
        """Every event if there are at most `limit`; else seeds, with those they link to and lie under.

        Without `seeds`, events with a ruling and then a fixed draw of those with a stated parent serve as
        seeds, until about `limit` events are reached.
        """
        titles = {row["title"] for row in self.db.read("subevents/titles", limit=limit + 1)}
        if len(titles) > limit:
            titles = set()
            for batch in batches(self._seeds() if seeds is None else seeds, 100):
                titles.update(self.db.read("subevents/surroundings", titles=batch)[0]["titles"])
                if seeds is None and len(titles) >= limit:
                    break
        return sorted(titles)

    def _seeds(self) -> list[str]:
        rows = self.db.stream("subevents/seeds")
        draw = sorted((not row["ruled"], zlib.crc32(row["title"].encode()), row["title"]) for row in rows)
        return [title for *_, title in draw]


def read_above(rows: Iterable[Row]) -> dict[str, Above]:
    return {
        row["title"]: Above(
            sorted(row["stated"]), row["rejected"], dict(sorted(row["guesses"])), row["military"]
        )
        for row in rows
    }


def _targets(links: Sequence[Link]) -> dict[str, Any]:
    """The fields of `Facts` that tell which pages an article links to."""
    lead = [link for link in links if link.section == LEAD_SECTION and link.kind == "prose"]
    hatnotes = (link for link in links if link.section != LEAD_SECTION and link.kind == "hatnote")
    targets = {link.target for link in links}
    return {
        "targets": _checksums(targets),
        "lead_targets": _checksums(link.target for link in lead),
        "event_targets": _checksums(filter(reads_as_event, targets)),
        "opening_targets": _checksums(link.target for link in lead if link.sentence == lead[0].sentence),
        "hatnote_targets": _checksums(link.target for link in hatnotes),
    }


def _checksums(titles: Iterable[str]) -> list[int]:
    return sorted({zlib.crc32(title.encode()) for title in titles})


def _listed(titles: Iterable[str] | None) -> list[str] | None:
    return None if titles is None else sorted(set(titles))
