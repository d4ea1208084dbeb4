"""Wikipedia's own links as questions for the linker. A third of the articles is for training and tuning."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from eventkb.events import Event
from eventkb.inference.linking.targets import Index, index_targets
from eventkb.pages import Article, Link, Page, Redirect
from eventkb.store.content import event_properties
from eventkb.stories import KnownEvent
from eventkb.titles import title_key

_DEVELOPMENT_ROUNDS = 10


class Graph(NamedTuple):
    """Half of the events."""

    titles: set[str]
    events: Index


class Sentence(NamedTuple):
    text: str
    heading: str  # the title and dates of its article
    links: list[Link]  # all but those to its own article; one that leads to an event has that event's title


class Round(NamedTuple):
    """Sentences, and two graphs that know none of their link texts. Each has what the other lacks."""

    sentences: list[Sentence]
    graphs: list[Graph]


class WikipediaLinks:
    def __init__(self, pages: Iterable[Page]) -> None:
        newest = {page.title: page for page in sorted(pages, key=lambda page: page.revision)}
        articles = {title: page for title, page in newest.items() if isinstance(page, Article)}
        # The same article saved twice, once with a hyphen and once with a dash, is one event.
        spelling = {title_key(title): title for title in sorted(articles)}
        self._leads_to = {title: spelling[title_key(title)] for title in articles} | {
            title: spelling[title_key(page.target)]
            for title, page in newest.items()
            if isinstance(page, Redirect) and not page.to_section and page.target in articles
        }
        aliases: defaultdict[str, list[str]] = defaultdict(list)
        for alias, title in self._leads_to.items():
            aliases[title] += [alias] * (alias != title)
        unique = [articles[title] for title in sorted(spelling.values())]
        self.events = {article.title: event_of(article, aliases[article.title]) for article in unique}
        self._development = [article for article in unique if _hash(article.title) % 3 == 1]
        self._test = [article for article in unique if _hash(article.title) % 3 != 1]

    def test(self) -> Iterator[Round]:
        """The other two thirds, with the link texts of the development articles as names."""
        yield Round(self._sentences(self._test), self._graphs(self._development))

    def development(self) -> Iterator[Round]:
        """The development articles, a few at a time, with the link texts of the rest as names."""
        for number in range(_DEVELOPMENT_ROUNDS):
            asked = self._development[number::_DEVELOPMENT_ROUNDS]
            rest = [a for place, a in enumerate(self._development) if place % _DEVELOPMENT_ROUNDS != number]
            if asked:
                yield Round(self._sentences(asked), self._graphs(rest))

    def _sentences(self, articles: Iterable[Article]) -> list[Sentence]:
        links: defaultdict[str, dict[tuple[int, int], Link]] = defaultdict(dict)
        headings: dict[str, str] = {}
        for article in articles:
            for link in self._links(article):
                headings.setdefault(link.sentence, f"{article.title}, {article.dates or ''}")
                place = link.start, link.end
                if link.kind == "prose" and (link.target in self.events or place not in links[link.sentence]):
                    links[link.sentence][place] = link
        return [Sentence(text, headings[text], list(found.values())) for text, found in links.items()]

    def _graphs(self, sources: Iterable[Article]) -> list[Graph]:
        texts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for article in sources:
            for target, text in {(x.target, x.sentence[x.start : x.end]) for x in self._links(article)}:
                texts[target][text] += 1
        halves = [{title for title in self.events if _hash(title[::-1]) % 2 == half} for half in (0, 1)]
        return [
            Graph(half, index_targets(KnownEvent.of(self.events[t], texts[t]) for t in sorted(half)))
            for half in halves
        ]

    def _links(self, article: Article) -> Iterator[Link]:
        for link in article.links:
            if (target := self._leads_to.get(link.target, link.target)) != article.title:
                yield link._replace(target=target)


def event_of(article: Article, aliases: Iterable[str] = ()) -> Event:
    """The event that an article becomes in the graph."""
    return Event.from_properties(event_properties(article) | {"aliases": sorted(aliases)})


def _hash(text: str) -> int:
    return zlib.crc32(text.encode())
