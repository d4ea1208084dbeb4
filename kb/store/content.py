"""The stored form of an article: its `Event` properties, and what it names while that waits."""

import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

import orjson

from eventkb.event_names import kind_of_name
from eventkb.pages import Article, Link
from eventkb.titles import title_key, title_url

_UNDATED = dict.fromkeys(("dates", "start", "end", "start_precision", "end_precision", "approximate"))


class Content(NamedTuple):
    """Every title that an article names, as written: events, other pages and pages not yet seen."""

    parents: tuple[str, ...]
    links: tuple[Link, ...]

    def names(self) -> set[str]:
        return {*self.parents, *(link.target for link in self.links)}

    def pack(self) -> bytes:
        # Sentences stand once, since most hold several links.
        sentences: dict[str, int] = {}
        links = [
            (target, sentences.setdefault(sentence, len(sentences)), start, end, section, subsection, kind)
            for target, sentence, start, end, section, subsection, kind in self.links
        ]
        return zlib.compress(orjson.dumps([self.parents, list(sentences), links]), level=1)

    @classmethod
    def unpack(cls, packed: bytes) -> "Content":
        parents, sentences, links = orjson.loads(zlib.decompress(packed))
        return cls(tuple(parents), tuple(Link(target, sentences[i], *rest) for target, i, *rest in links))


def checksums(names: Iterable[str]) -> str:
    """Names as terms of the inverted index. A collision costs one needless check, never a wrong edge."""
    return " ".join(sorted([f"{zlib.crc32(name.encode()):x}" for name in names]))


def event_properties(article: Article) -> dict[str, Any]:
    """Null values clear what an older revision said."""
    prose = article.prose_dates
    return {
        "title": article.title,
        "key": title_key(article.title),
        "url": title_url(article.title),
        "stub": False,
        "revision": article.revision.id or None,
        "kind": article.kind,
        "summary": article.summary or None,
        "place": article.place,
        "infobox": article.infobox,
        "names": list(article.names),
        "categories": list(article.categories),
        "prose_start": prose and prose.first_day,
        "prose_end": prose and prose.last_day,
        **(article.dates.properties() if article.dates else _UNDATED),
    }


def stub_properties(title: str) -> dict[str, Any]:
    return event_properties(Article(title=title, kind=kind_of_name(title))) | {"stub": True, "aliases": []}
