"""Larger dumps made from the mixed sample, laid out like Wikipedia's multistream files."""

import bz2
import random
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

from eventkb.ingest.wikipedia.streams import open_blocks
from eventkb.parallel import parallel_map

_PAGES_PER_STREAM = 100
_STUB_BYTES = 1500
_REDIRECT = b"""  <page>
    <title>%s</title>
    <ns>0</ns>
    <id>%d</id>
    <redirect title="%s" />
    <revision>
      <id>%d</id>
      <timestamp>2015-06-01T00:00:00Z</timestamp>
      <contributor><username>Redirector</username><id>1</id></contributor>
      <text bytes="40" xml:space="preserve">#REDIRECT [[%s]] {{R from move}}</text>
    </revision>
  </page>
"""


class Sample:
    """The pages of a small dump."""

    def __init__(self, path: Path) -> None:
        with open_blocks(path) as blocks:
            self.header, *pages = re.split(rb"(?=  <page>)", b"".join(blocks).removesuffix(b"</mediawiki>\n"))
        self.pages: list[bytes] = pages

    def write_copies(self, path: Path, copies: int) -> None:
        """The sample so many times over, under new titles. Their links lead to the first copy."""
        self._write(path, (_retitled(page, copy) for copy in range(copies) for page in self.pages))

    def write_with_redirects(self, path: Path, articles: int, redirects: int) -> None:
        """The sample among short articles that are no events, and redirects to any of them, shuffled."""
        plain = [_shortened(page) for page in self.pages if re.search(rb"\[\[Category:\d+ births", page)]
        titles = [_title(page) for page in self.pages]
        plain_titles = [_title(page) for page in plain]

        def title(number: int) -> bytes:
            if number < len(titles):
                return titles[number]
            return b"%s (%d)" % (plain_titles[number % len(plain)], number)

        def page(number: int) -> bytes:
            if number < len(titles):
                return self.pages[number]
            if number < articles:
                return _retitled(plain[number % len(plain)], number)
            target = title(chance.randrange(articles))
            escaped = target.replace(b'"', b"&quot;")
            return _REDIRECT % (b"%s, name %d" % (target, number), number, escaped, number, target)

        chance = random.Random(0)
        self._write(path, map(page, chance.sample(range(articles + redirects), articles + redirects)))

    def _write(self, path: Path, pages: Iterable[bytes]) -> None:
        def streams(remaining: Iterator[bytes]) -> Iterator[bytes]:
            yield self.header
            while stream := b"".join(islice(remaining, _PAGES_PER_STREAM)):
                yield stream
            yield b"</mediawiki>\n"

        with path.open("wb") as file:
            file.writelines(parallel_map(bz2.compress, streams(iter(pages))))


def _title(page: bytes) -> bytes:
    return page.partition(b"<title>")[2].partition(b"</title>")[0]


def _retitled(page: bytes, copy: int) -> bytes:
    return page.replace(b"</title>", b" (%d)</title>" % copy, 1) if copy else page


def _shortened(page: bytes) -> bytes:
    start, end = page.index(b"<text"), page.index(b"</text>")
    cut = page.find(b"\n", start + _STUB_BYTES, end)
    return page[:cut] + page[end:] if cut >= 0 else page
