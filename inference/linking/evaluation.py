"""Scores the linker on Wikipedia's own links, and on news whose central event has no name."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from eventkb.documents import Document, Reference
from eventkb.inference.linking.linker import Linker
from eventkb.inference.linking.scorers import Scorers
from eventkb.inference.linking.targets import Index
from eventkb.inference.linking.wikipedia import Graph, Sentence
from eventkb.pages import Link


class Outcome(NamedTuple):
    """One question put to the linker. None is "no event of the graph"."""

    expected: str | None
    predicted: Reference | None


def wikipedia_outcomes(
    sentence: Sentence, analysed: Document, graphs: Sequence[Graph], scorers: Scorers
) -> Iterator[tuple[Link, Outcome]]:
    """For each link and graph, what the first chain with a mention in the link's text was linked to."""
    linker = Linker(analysed)
    for titles, index in graphs:
        linked = linker.link(index, scorers)
        chains = (*(analysed.chains or ()), *linked.chains)
        for link in sentence.links:
            inside = (
                reference
                for reference in linked.references
                if any(
                    m.field == "text" and m.start < link.end and link.start < m.end
                    for m in chains[reference.chain].mentions
                )
            )
            yield link, Outcome(link.target if link.target in titles else None, next(inside, None))


def unnamed_outcomes(
    articles: Iterable[tuple[Document, int | None]],
    expected: Mapping[str, str],
    index: Index,
    scorers: Scorers,
) -> Iterator[Outcome]:
    """Each article's central chain against all the events, and again with its own event taken away."""
    for document, central in articles:
        title = expected[document.id]
        linker = Linker(document, central=() if central is None else [central])
        without: Index = {
            key: [target for target in index[key] if target.event.title != title]
            for key in linker.keys & index.keys()
        }
        for wanted, graph in ((title, index), (None, without)):
            references = linker.link(graph, scorers).references
            yield Outcome(wanted, next((found for found in references if found.chain == central), None))


def scores(outcomes: Sequence[Outcome]) -> dict[str, float | None]:
    """Precision and mean confidence of the links made, and recall where the event is in the graph."""
    answerable = sum(outcome.expected is not None for outcome in outcomes)
    made = [(expected, predicted) for expected, predicted in outcomes if predicted]
    right = sum(predicted.event == expected for expected, predicted in made)
    return {
        "present": answerable,
        "absent": len(outcomes) - answerable,
        "linked": len(made),
        "precision": round(100 * right / len(made), 1) if made else None,
        "recall": round(100 * right / answerable, 1) if answerable else None,
        "confidence": round(100 * fmean(found.confidence for _, found in made), 1) if made else None,
    }
