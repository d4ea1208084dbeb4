"""Scores the linker on Wikipedia's own links, and on news whose central event has no name."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from eventkb.documents import Document
from eventkb.event_names import reads_as_event
from eventkb.events import Event
from eventkb.inference.linking.linker import Index, Linker, index_targets
from eventkb.inference.linking.targets import Target
from eventkb.pages import Article, Link, Page, Redirect
from eventkb.store.content import event_properties
from eventkb.titles import normalize_title, title_key


class Outcome(NamedTuple):
    """One question put to the linker. None is "no event of the graph"."""

    text: str
    expected: str | None
    predicted: str | None
    has_mention: bool = True  # "the war" holds one; "1974" and "Belgium" do not
    is_name: bool = False  # "Battle of Arn" is one; "the war" is not


class WikipediaLinks:
    """The linked sentences of a third of the articles, for development, or of the other two thirds.

    Every question is asked of two graphs, each lacking one half of the events.
    """

    def __init__(self, pages: Iterable[Page], development: bool) -> None:
        newest = {page.title: page for page in sorted(pages, key=lambda page: page.revision)}
        articles = {title: page for title, page in newest.items() if isinstance(page, Article)}
        # The same article saved twice, once with a hyphen and once with a dash, is one event.
        spelling = {title_key(title): title for title in sorted(articles)}
        leads_to = {title: spelling[title_key(title)] for title in articles} | {
            title: spelling[title_key(page.target)]
            for title, page in newest.items()
            if isinstance(page, Redirect) and not page.to_section and page.target in articles
        }
        articles = {title: articles[title] for title in spelling.values()}
        self._questions: defaultdict[str, dict[tuple[int, int], str]] = defaultdict(dict)
        for title, article in sorted(articles.items()):
            if (_hash(title) % 3 == 1) == development:
                for link, target in _links(article, leads_to):
                    self._questions[link.sentence][link.start, link.end] = target
        aliases: defaultdict[str, list[str]] = defaultdict(list)
        for alias, title in leads_to.items():
            aliases[title] += [alias] * (alias != title)
        self._targets = [Target(event_of(a, aliases[title])) for title, a in articles.items()]

    def documents(self) -> list[Document]:
        """The sentences, without links, titles or dates."""
        return [Document(id=str(number), text=sentence) for number, sentence in enumerate(self._questions)]

    def outcomes(self, analysed: Iterable[Document]) -> Iterator[Outcome]:
        """For each link, what the chains that have a mention in its text were linked to."""
        halves = [[t for t in self._targets if _hash(t.event.title[::-1]) % 2 == half] for half in (0, 1)]
        graphs = [({target.event.title for target in half}, index_targets(half)) for half in halves]
        for document in analysed:
            linker, chains = Linker(document, central=()), document.chains or ()
            for present, index in graphs:
                references = linker.references(index)
                for (start, end), target in self._questions[document.text].items():
                    inside = [
                        any(m.start < end and start < m.end for m in chain.mentions) for chain in chains
                    ]
                    predicted = next((link.event for link in references if inside[link.chain]), None)
                    label = document.text[start:end]
                    text = f"{document.text[:start]}[{label}]{document.text[end:]}"
                    is_name = not label.islower() and reads_as_event(normalize_title(label))
                    yield Outcome(
                        text, target if target in present else None, predicted, any(inside), is_name
                    )


def unnamed_outcomes(
    articles: Sequence[tuple[Document, int | None]], expected: Mapping[str, str], events: Iterable[Event]
) -> Iterator[Outcome]:
    """Each article's central chain against all the events, and again with its own event taken away."""
    index = index_targets(Target(event) for event in events)
    for document, central in articles:
        title = expected[document.id]
        linker = Linker(document, central=() if central is None else [central])
        without: Index = {
            key: [target for target in index[key] if target.event.title != title]
            for key in linker.keys() & index.keys()
        }
        for wanted, graph in ((title, index), (None, without)):
            found = (reference.event for reference in linker.references(graph) if reference.chain == central)
            yield Outcome(document.title, wanted, next(found, None))


def scores(outcomes: Iterable[Outcome]) -> dict[str, float]:
    """Precision over all links made, and recall over the questions whose event is in the graph."""
    listed = list(outcomes)
    answerable = sum(outcome.expected is not None for outcome in listed)
    made = [outcome for outcome in listed if outcome.predicted]
    right = sum(outcome.predicted == outcome.expected for outcome in made)
    return {
        "present": answerable,
        "absent": len(listed) - answerable,
        "linked": len(made),
        "precision": round(100 * right / max(len(made), 1), 1),
        "recall": round(100 * right / max(answerable, 1), 1),
    }


def event_of(article: Article, aliases: Iterable[str] = ()) -> Event:
    """The event that an article becomes in the graph."""
    return Event.from_properties(event_properties(article) | {"aliases": sorted(aliases)})


def _links(article: Article, leads_to: Mapping[str, str]) -> Iterator[tuple[Link, str]]:
    for link in article.links:
        target = leads_to.get(link.target)
        if target and target != article.title and link.kind == "prose":
            yield link, target


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())
