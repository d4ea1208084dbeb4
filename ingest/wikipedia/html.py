"""Saved Wikipedia pages: any skin, Parsoid, and what a browser's "Save page" writes."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import partial
from urllib.parse import unquote

import orjson
from selectolax.lexbor import LexborHTMLParser, LexborNode

from eventkb.errors import InputError
from eventkb.ingest.wikipedia.article import build_article
from eventkb.ingest.wikipedia.html_text import drop_clutter, link_target, read_blocks, read_infobox, text_of
from eventkb.ingest.wikipedia.outcomes import Outcome, page_or_reason
from eventkb.ingest.wikipedia.site import is_article_title, require_english, seconds, sister_wiki
from eventkb.pages import Page, Redirect, Revision
from eventkb.titles import normalize_title

_CONTENT = ("#mw-content-text > .mw-parser-output", "#mw-content-text", ".mw-parser-output", "#bodyContent")
_ADDRESS = 'link[rel="canonical"], link[rel="dc:isVersionOf"]'
_REDIRECT = '.redirectText a, link[rel="mw:PageProp/redirect"]'
_SETTING = re.compile(
    rb'"(wg(?:Title|RevisionId|NamespaceNumber|Action|PageContentLanguage|RedirectedFrom|InternalRedirectTargetUrl)'
    rb'|dateModified)":\s*("(?:[^"\\]|\\.){0,2000}"|-?\d{1,18})'
)
_OLD_ID = re.compile(r"(?:oldid=|/revision/)(\d{1,18})")
_LAST_EDITED = re.compile(r"\d\d? \w{3,9} \d{4}, at \d\d:\d\d")
_SITE_SUFFIX = re.compile(r" [-–—] Wikipedia(?:, the free encyclopedia)?$")
# The HTML parser's time grows with the square of the depth, so pages with more tags are checked first.
_TAGS_WITHOUT_CHECK = 30_000


def read_html(html: bytes, name: str, fallback: Revision, *, all_events: bool = False) -> Iterator[Outcome]:
    """The page, and the redirect that led to it. `name` and `fallback` serve for a page that gives none."""
    if html.count(b"<") > _TAGS_WITHOUT_CHECK:
        _refuse_deep_nesting(html)
    document = LexborHTMLParser(html, encoding=True)
    content = next(filter(None, map(document.css_first, _CONTENT)), None)
    if content is None:
        raise InputError("it is a web page, but not one of Wikipedia")
    if b"<html" in html and not any(end in html for end in (b"</html", b"</body", b'"printfooter"')):
        raise InputError("it is cut short. Save it again")
    settings = _settings(html)
    address = _attribute(document, _ADDRESS, "href")
    require_english(
        settings.get("wgPageContentLanguage")
        or content.attributes.get("lang")
        or _attribute(document, "html", "lang")
    )
    if site := sister_wiki(address):
        raise InputError(f"it is a page of {site}, not of the English Wikipedia")
    if settings.get("wgAction", "view") != "view" or content.css_first(".noarticletext"):
        raise InputError("it shows no article")

    title = normalize_title(settings.get("wgTitle") or _shown_title(document, address) or name)
    if settings.get("wgNamespaceNumber", "0") != "0" or not is_article_title(title):
        yield None
        return
    revision = _revision(document, settings) or fallback
    yield page_or_reason(title, partial(_read_page, document, content, title, revision, all_events))
    if source := settings.get("wgRedirectedFrom"):
        to_section = "#" in settings.get("wgInternalRedirectTargetUrl", "")
        yield Redirect(normalize_title(source), title, Revision(0, revision.timestamp), to_section)


def html_in_mhtml(message: bytes) -> bytes:
    """The page inside a browser's single-file archive."""
    from email import message_from_bytes

    for part in message_from_bytes(message).walk():
        if part.get_content_type() == "text/html" and isinstance(
            html := part.get_payload(decode=True), bytes
        ):
            return html
    raise InputError("it is an archive without a web page")


def _read_page(
    document: LexborHTMLParser, content: LexborNode, title: str, revision: Revision, all_events: bool
) -> Page:
    if (redirect := document.css_first(_REDIRECT)) and (target := link_target(redirect)):
        return Redirect(title, normalize_title(target), revision, "#" in target)
    categories = [text_of(link) for link in document.css("#mw-normal-catlinks li a")] or [
        normalize_title(link_target(link).partition(":")[2])
        for link in document.css('link[rel="mw:PageProp/Category"]')
    ]
    description = text_of(content.css_first(".shortdescription"))
    drop_clutter(content)
    infobox = read_infobox(content)
    names, blocks = read_blocks(content)
    return build_article(
        title,
        revision,
        infobox=infobox,
        blocks=blocks,
        names=names,
        categories=categories,
        description=description,
        all_events=all_events,
    )


def _settings(html: bytes) -> dict[str, str]:
    """What the page's scripts say about it."""
    settings: dict[str, str] = {}
    for name, value in _SETTING.findall(html):
        with suppress(ValueError):
            settings.setdefault(name.decode(), str(orjson.loads(value)))
    return settings


def _shown_title(document: LexborHTMLParser, address: str) -> str:
    return (
        unquote(address.partition("/wiki/")[2])
        or text_of(document.css_first("#firstHeading, h1#section_0"))
        or _SITE_SUFFIX.sub("", text_of(document.css_first("head title")))
    )


def _revision(document: LexborHTMLParser, settings: dict[str, str]) -> Revision | None:
    number = settings.get("wgRevisionId", "")
    if not number.isdecimal() or len(number) > 18:
        permanent_link = _OLD_ID.search(
            _attribute(document, "html", "about")
            or _attribute(document, "#t-permalink a, .printfooter a", "href")
        )
        number = permanent_link[1] if permanent_link else "0"
    time = seconds(
        settings.get("dateModified") or _attribute(document, 'meta[property="dc:modified"]', "content")
    )
    if not time and (
        footer := _LAST_EDITED.search(text_of(document.css_first("#footer-info-lastmod, #lastmod")))
    ):
        with suppress(ValueError):
            time = seconds(datetime.strptime(footer[0], "%d %B %Y, at %H:%M").isoformat())
    return Revision(int(number), time) if int(number) or time else None


def _attribute(document: LexborHTMLParser, selector: str, name: str) -> str:
    node = document.css_first(selector)
    return (node.attributes.get(name) or "") if node else ""


def _refuse_deep_nesting(html: bytes) -> None:
    from lxml import etree

    parser = etree.HTMLParser()
    etree.fromstring(html, parser)
    if any("Excessive depth" in error.message for error in parser.error_log):
        raise InputError("its elements are nested deeper than the limit of 256")
