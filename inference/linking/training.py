"""Fits the scorers of names to Wikipedia's links, and that of descriptions to articles with event pages."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from eventkb.documents import Document
from eventkb.errors import InputError
from eventkb.event_names import has_event_head
from eventkb.inference.learning.blend import Blend, Recipe
from eventkb.inference.linking.candidates import Candidate
from eventkb.inference.linking.linker import Linker
from eventkb.inference.linking.scorers import Features, as_rows
from eventkb.inference.linking.targets import Index
from eventkb.inference.linking.wikipedia import Round
from eventkb.pages import Link

NAMED = Recipe(linear=0.25, boosted=0.5, random=0.25, rounds=200, depth=5)
DESCRIBED = Recipe(linear=0.5, boosted=0.25, random=0.25, rounds=100, depth=3)

# How far a link to some other page shows that its text does not mean the event.
_WEIGHT_OF_A_PLACE = 0.4  # "[[Guam]]": the place, though editors also link a battle so
_WEIGHT_OF_A_DOUBT = 0.03  # "invaded [[Guam]]", or a page that may be a redirect which the sample lacks
_WEIGHT_OF_A_YEAR = 0.2  # one without a link, which may only have been linked before
_NEAR_CUE = 2  # words
_WEIGHT_OF_A_PAGE = 3.0  # the articles are few, so each counts for more against regularisation
_WEIGHT_WITHOUT_A_PAGE = 1.5  # nobody looked whether one of the pages is about such an article's event


class Example(NamedTuple):
    features: Features
    is_meant: bool
    weight: float


def fit(examples: Sequence[Example], recipe: Recipe) -> Blend:
    if len({example.is_meant for example in examples}) < 2:
        raise InputError("There are too few links or event pages to learn from.")
    features, labels, weights = zip(*examples, strict=True)
    rows = as_rows(features)
    return Blend.fit(rows, np.array(labels), np.array(weights), recipe=recipe)


def named_examples(round: Round, events: Container[str]) -> Iterator[Example]:
    """The candidates within the text of a link. Other text says little: only a first mention is linked."""
    for number, (text, heading, links) in enumerate(round.sentences):
        has_events = any(link.target in events for link in links)
        # Alone and under a headline; the many without a link to an event only one way each.
        titles = ["", heading] if has_events else [heading if number % 2 else ""]
        for title in titles:
            linker = Linker(Document(id="", title=title, text=text))
            for candidate, features in (
                pair for graph in round.graphs for pair in linker.named(graph.events)
            ):
                place = candidate.place
                if place.sentence.field == "title":
                    continue
                around = [link for link in links if link.start < place.end and place.start < link.end]
                if any(link.target in events for link in around):
                    is_meant = any(link.target == candidate.target.event.title for link in around)
                    yield Example(features, is_meant, 1 / len(titles))
                elif weight := _weight_against(around, candidate, features):
                    yield Example(features, False, weight / len(titles))


def described_examples(
    articles: Iterable[tuple[Document, int]], expected: Mapping[str, str], index: Index
) -> Iterator[Example]:
    """The candidates of central chains. An article for which nothing is `expected` means none of them."""
    for document, central in articles:
        title = expected.get(document.id)
        for target, features in Linker(document, [central]).described(central, index):
            weight = _WEIGHT_OF_A_PAGE if title else _WEIGHT_WITHOUT_A_PAGE
            yield Example(features, target.event.title == title, weight)


def _weight_against(links: Sequence[Link], candidate: Candidate, features: Features) -> float:
    if not links:
        return _WEIGHT_OF_A_YEAR * features["year alone"]
    if has_event_head(links[0].target):
        return _WEIGHT_OF_A_DOUBT
    if not (links[0].start <= candidate.place.start and candidate.place.end <= links[0].end):
        return 0
    is_cued = features["says what"] or features["cue"] or features["cue distance"] <= _NEAR_CUE
    return _WEIGHT_OF_A_DOUBT if is_cued else _WEIGHT_OF_A_PLACE
