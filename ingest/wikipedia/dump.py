"""MediaWiki XML: dumps, their shards and slices, and Special:Export, in every schema version.

`split_dump` and `screen_pages` use no XML parser, so that one process can feed many that run `read_pages`.
"""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from html import unescape
from typing import TYPE_CHECKING

from eventkb.errors import InputError
from eventkb.ingest.wikipedia.outcomes import Outcome, page_or_reason
from eventkb.ingest.wikipedia.site import (
    is_article_title,
    parse_revision,
    require_english,
    seconds,
    sister_wiki,
)
from eventkb.ingest.wikipedia.wikitext import may_be_event, read_wikitext
from eventkb.pages import OtherPage, Page, Redirect, Revision
from eventkb.titles import normalize_title

if TYPE_CHECKING:
    from lxml.etree import _Element

CHUNK_BYTES = 2**21
MAX_PAGE_BYTES = 2**25  # of XML; Wikipedia allows 2 MB of text, which escaping can make six times longer

_ROOT = re.compile(rb"<(\w+:)?mediawiki\b[^>]*>")
_LANGUAGE = re.compile(rb"""\sxml:lang=["']([\w-]+)""")
_BASE = re.compile(rb"base>([^<]+)")
_TITLE = re.compile(rb"<title>([^<]{1,1000})")
# A page with one revision, exactly as MediaWiki has written it since 2012. Any other goes to the XML parser.
_USUAL_START = re.compile(
    rb"<page>\s*+<title>([^<]++)</title>\s*+<ns>(\d++)</ns>\s*+<id>\d++</id>\s*+"
    rb'(?:<redirect title="([^"]++)" ?/>)?'
    rb"\s*+<revision>\s*+<id>(\d{1,18})</id>\s*+(?:<parentid>\d++</parentid>\s*+)?<timestamp>([^<]++)"
    rb"(?:<(?!text |/revision>|page>)[^<]*+)++<text [^>/]*+>(?!<)"
)
_USUAL_END = re.compile(rb"</text>\s*+(?:<sha1>\w*+</sha1>|<sha1 ?/>)?\s*+</revision>\s*+</page>")
_REDIRECT = re.compile(rb"\s*+#redirect[^[]*+\[\[[^]|#]*+(#[^]|])?", re.IGNORECASE)


def other_wiki(head: bytes) -> str | None:
    """Check the start of a dump. Gives the name of its site if that is a sister of the English Wikipedia."""
    head = head.partition(b"page>")[0]
    if b"<!ENTITY" in head:
        raise InputError("it declares XML entities, which no MediaWiki export does")
    if language := _LANGUAGE.search(head):
        require_english(language[1].decode())
    base = _BASE.search(head)
    return sister_wiki(base[1].decode(errors="replace")) if base else None


def split_dump(head: bytes, blocks: Iterable[bytes]) -> Iterator[bytes]:
    """Runs of whole pages from a dump that starts with `head`, then InputError if it is cut short."""
    root = _ROOT.search(head)
    prefix = root[1] if root else None
    pending = bytearray(head)
    full = CHUNK_BYTES
    try:
        for block in blocks:
            pending += block
            if len(pending) >= full:
                yield from _take_pages(pending, prefix)
                _drop_old_revisions(pending)
                if len(pending) > MAX_PAGE_BYTES:
                    raise InputError(
                        f"the page '{_title_in(pending)}' is over the limit of {MAX_PAGE_BYTES >> 20} MB"
                    )
                full = len(pending) + CHUNK_BYTES
    except InputError:
        yield from _take_pages(pending, prefix)
        raise
    yield from _take_pages(pending, prefix)
    if b"<page>" in pending or (root and b"</mediawiki>" not in pending):
        raise InputError("it is cut short. Download it again")


def screen_pages(xml: bytes, *, all_events: bool = False) -> Iterator[Page | bytes | None]:
    """For each page in a run of whole pages, its outcome if a glance settles that, else its XML."""
    start = xml.find(b"<page>")
    while start >= 0:
        usual = _USUAL_START.match(xml, start)
        if usual and (tail := _USUAL_END.match(xml, xml.find(b"<", usual.end()))):
            end = tail.end()
            if usual[2] == b"0":
                yield _glance(usual, xml[usual.end() : tail.start()], all_events) or xml[start:end]
            else:
                yield None
        else:
            end = _end_of_page(xml, start)
            yield xml[start:end]
        start = xml.find(b"<page>", end)


def read_pages(xml: bytes, *, all_events: bool = False) -> Iterator[Outcome]:
    """The outcome for each page in a run of whole pages."""
    for page in screen_pages(xml, all_events=all_events):
        if isinstance(page, bytes):
            yield page_or_reason(_title_in(page), partial(_parse_page, page, all_events))
        else:
            yield page


def _take_pages(pending: bytearray, prefix: bytes | None) -> Iterator[bytes]:
    if prefix:  # as a script's XML library writes a dump back
        pending[:] = pending.replace(b"<" + prefix, b"<").replace(b"</" + prefix, b"</")
    last = pending.rfind(b"</page>")
    if last >= 0:
        end = last + len(b"</page>")
        pages = bytes(memoryview(pending)[:end])
        del pending[:end]
        yield pages


def _drop_old_revisions(page: bytearray) -> None:
    """Keep only the newest whole revision of an unfinished page, whose history may run to gigabytes."""
    revisions = []
    end = 0
    while (start := page.find(b"<revision>", end)) >= 0 and (close := page.find(b"</revision>", start)) >= 0:
        end = close + len(b"</revision>")
        number = re.search(rb"<id>\s*(\d{1,18})", page[start : start + 200])
        revisions.append((int(number[1]) if number else 0, start, end))
    if revisions:
        _, newest_start, newest_end = max(revisions)
        page[revisions[0][1] : end] = page[newest_start:newest_end]


def _end_of_page(xml: bytes, start: int) -> int:
    following = xml.find(b"<page>", start + 1)
    limit = following if following >= 0 else len(xml)
    close = xml.find(b"</page>", start, limit)
    return close + len(b"</page>") if close >= 0 else limit


def _glance(start: re.Match[bytes], text: bytes, all_events: bool) -> Page | None:
    """The page, if it is plainly a redirect or no event, as all but a few in a hundred are."""
    escaped_title, _, target, number, timestamp = start.groups()
    try:
        title = normalize_title(unescape(escaped_title.decode()))
        revision = Revision(int(number), seconds(timestamp.decode()))
        redirect = _REDIRECT.match(text)
        if redirect and target and b"&" not in redirect[0]:  # "&#…" is no fragment
            return Redirect(title, normalize_title(unescape(target.decode())), revision, bool(redirect[1]))
    except UnicodeDecodeError:
        return None
    return (
        None if all_events or redirect or target or may_be_event(title, text) else OtherPage(title, revision)
    )


def _parse_page(xml: bytes, all_events: bool) -> Page | None:
    from lxml import etree

    try:
        page = etree.fromstring(xml, etree.XMLParser(resolve_entities=False, remove_comments=True))
    except etree.XMLSyntaxError as error:
        raise InputError(f"its XML is not well formed: {error.msg}") from error
    title = normalize_title(page.findtext("title") or "")
    namespace = page.findtext("ns")
    if not (namespace.strip() == "0" if namespace else is_article_title(title)):
        return None
    # Of equals, `max` keeps the first, and the later revision is the newer.
    newest = max(reversed(page.findall("revision")), key=_revision, default=None)
    text = None if newest is None else newest.findtext("text")
    if newest is None or not text:
        raise InputError("it has no text")
    return read_wikitext(title, text, _revision(newest), all_events=all_events)


def _revision(element: "_Element") -> Revision:
    return parse_revision(element.findtext("id"), element.findtext("timestamp"))


def _title_in(xml: bytes | bytearray) -> str:
    title = _TITLE.search(xml)
    return unescape(title[1].decode(errors="replace")) if title else "(no title)"
