"""Replies of the MediaWiki API: `action=query` in both format versions, `action=parse`, and REST."""

from collections.abc import Iterator
from typing import Any

import orjson

from eventkb.errors import InputError
from eventkb.ingest.wikipedia.outcomes import Outcome, page_or_reason
from eventkb.ingest.wikipedia.site import is_article_title, parse_revision, require_english
from eventkb.ingest.wikipedia.wikitext import read_wikitext
from eventkb.pages import Page, Redirect, Revision
from eventkb.titles import normalize_title

Json = dict[str, Any]

_NO_TEXT = (
    "it is an API reply without the text of any page. Ask for prop=revisions&rvprop=ids|timestamp|content"
)
_NO_REPLY = "it is JSON, but no reply of the MediaWiki API"


def read_api_file(data: bytes, modified: int = 0, *, all_events: bool = False) -> list[Outcome]:
    """The pages in a saved reply, a JSON array of replies, or a reply on each line."""
    try:
        outcomes = [
            outcome for reply in _replies(data) for outcome in _read_reply(reply, modified, all_events)
        ]
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(_NO_REPLY) from error
    if not outcomes:
        raise InputError(_NO_TEXT)
    return outcomes


def pages_in(query: Json) -> list[Json]:
    """The pages of a `query` result, which format version 1 keys by their ids."""
    pages = query.get("pages", [])
    return list(pages.values() if isinstance(pages, dict) else pages)


def revision_of(page: Json) -> Revision | None:
    """The newest revision that a page of a `query` result lists."""
    return max(map(_revision, page.get("revisions", [])), default=None)


def read_api_page(page: Json, modified: int = 0, *, all_events: bool = False) -> Iterator[Outcome]:
    """The outcome for a page of a `query` result, unless it came without its text."""
    require_english(page.get("pagelanguage"))
    versions = [version for version in page.get("revisions", []) if _wikitext(version) is not None]
    if versions:
        newest = max(versions, key=_revision)
        revision = _revision(newest)
        yield _read(page, _wikitext(newest), revision if any(revision) else Revision(0, modified), all_events)


def _replies(data: bytes) -> list[Json]:
    try:
        replies = orjson.loads(data)
    except orjson.JSONDecodeError as error:
        try:
            replies = [orjson.loads(line) for line in data.splitlines() if line.strip()]
        except orjson.JSONDecodeError:
            raise InputError(f"its JSON is cut short or damaged: {error}") from error
    return replies if isinstance(replies, list) else [replies]


def _read_reply(reply: Json, modified: int, all_events: bool) -> Iterator[Outcome]:
    if "error" in reply:
        raise InputError(f"it is an error from the API: {reply['error']['info']}")
    if "source" in reply and "latest" in reply:
        latest = reply["latest"]
        yield _read(reply, reply["source"], parse_revision(latest["id"], latest["timestamp"]), all_events)
        return
    result = reply.get("parse") or reply["query"]
    for page in pages_in(result):
        yield from read_api_page(page, modified, all_events=all_events)
    if "wikitext" in result or "text" in result:
        yield _read_parsed(result, modified, all_events)
    for redirect in result.get("redirects", []):
        source, target = normalize_title(redirect["from"]), normalize_title(redirect["to"])
        if is_article_title(source):
            yield Redirect(source, target, Revision(0, modified), "tofragment" in redirect)


def _read_parsed(result: Json, modified: int, all_events: bool) -> Outcome:
    revision = _revision(result) if "revid" in result else Revision(0, modified)
    if "wikitext" in result:
        return _read(result, _unwrapped(result["wikitext"]), revision, all_events)
    from eventkb.ingest.wikipedia.html import read_html

    html = f'<div id="mw-content-text">{_unwrapped(result["text"])}</div>'
    return next(read_html(html.encode(), result["title"], revision, all_events=all_events))


def _read(page: Json, text: Any, revision: Revision, all_events: bool) -> Outcome:
    title = normalize_title(page["title"])

    def read() -> Page | None:
        in_main_namespace = int(page["ns"]) == 0 if "ns" in page else is_article_title(title)
        return read_wikitext(title, text, revision, all_events=all_events) if in_main_namespace else None

    return page_or_reason(title, read)


def _wikitext(version: Json) -> Any:
    slot = version.get("slots", {}).get("main", version)
    return slot.get("content", slot.get("*"))


def _unwrapped(value: Any) -> Any:
    return value["*"] if isinstance(value, dict) else value


def _revision(version: Json) -> Revision:
    return parse_revision(version.get("revid"), version.get("timestamp"))
