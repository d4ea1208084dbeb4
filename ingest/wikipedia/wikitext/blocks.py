"""Turns wikitext without templates into paragraphs, list items and hatnotes of plain text."""

import html
import re
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Literal
from urllib.parse import unquote

from eventkb.ingest.wikipedia.content import MAX_TITLE_CHARS, Anchor, Block, article_title
from eventkb.ingest.wikipedia.wikitext.text_templates import HATNOTE_MARK, UNKNOWN_MARK
from eventkb.pages import LEAD_SECTION, LinkKind

# While a text is tidied, these enclose each link's label, so that its offsets can be taken at the end.
_OPEN, _CLOSE = "\x01", "\x02"
MARKS = _OPEN + _CLOSE + HATNOTE_MARK + UNKNOWN_MARK

_LINK = re.compile(r"\[\[([^\[\]|]*+)(?:\|((?:[^\[\]]++|\[[^\[\]]*+\])*+))?\]\]([a-z]*+)")
_INVISIBLE_LINK = re.compile(r" *+(?:(?i:category|file|image)|(?!doi|mw)[a-z]{2,3}(?:-[a-z-]+)?|simple) *+:")
_WEB_LINK = re.compile(r"\[(?:https?:|ftp:)?//[^\s\[\]]*+ ?([^\[\]]*+)\]")
_QUOTES = re.compile(r"''(?:'''|')?")
_BREAK = re.compile(r"</?(?:br|p|div|li|hr|blockquote)\b[^<>]*+>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*+>")
_LEFTOVERS = re.compile(r"\[\[|\]\]|\{\{|\}\}|__[A-Z]{3,20}__")
_HOLES = re.compile(r" \([ ,;:]*+\)|(?<=\()[ ,;:]++|[ ,;]{1,8}(?=\))| (?=[,;]|\.(?: |$))|[,;](?= ?[,;])")
_HOLE_SIGN = re.compile(r"[,;.()](?:(?<=[ (,;][^(])|(?<=\()(?= ))")  # much faster to look for than `_HOLES`
_UNKNOWN_REMARK = re.compile(r"(?<=[(,;])[^(),;\x01\x02\x04]{0,50}+\x04[^(),;.\x01\x02]{0,70}+(?=[,;]|\))")
_BROKEN_PARAGRAPH = re.compile(r"\n(?<=[\w,\]]\n)[ \n]{1,9}+(?=[a-z])")
_INDENTED_HATNOTE = re.compile(r": ?''+(?:main|see|for|this|further|more)\b", re.IGNORECASE)
_UNSEEN = re.compile("[\u200b\u200e\u200f\xad\ufeff]")
_BOLD = re.compile(r"'''(.{1,300}?)'''")


def read_blocks(parts: Iterable[str]) -> Iterator[Block]:
    """The blocks of consecutive parts of a page, outside its tables."""
    section, subsection = LEAD_SECTION, ""
    for part in parts:
        for kind, text in _lines(part):
            if kind == "heading":
                heading = plain_text(text.strip("= "))[0][:MAX_TITLE_CHARS]
                if text.startswith("===") and section != LEAD_SECTION:
                    subsection = heading
                else:
                    section, subsection = heading, ""
            elif section == LEAD_SECTION or "[[" in text:
                plain, anchors = plain_text(text)
                if plain:
                    yield Block(plain, anchors, section, subsection, kind)


def _lines(text: str) -> Iterator[tuple[LinkKind | Literal["heading"], str]]:
    """Headings, list items, hatnotes, and paragraphs with their lines joined."""
    paragraph: list[str] = []
    open_tables = 0
    for line in (*_BROKEN_PARAGRAPH.sub(" ", text).split("\n"), ""):
        line = line.strip()
        first = line[:1]
        if not open_tables and first not in "=*#:;|!{\x03" and not line.startswith("----"):
            paragraph.append(line)
            continue
        if paragraph:
            yield "prose", " ".join(paragraph)
            paragraph = []
        if first == "=" and line.endswith("="):
            open_tables = 0  # templates close some tables, out of sight
            yield "heading", line
        elif line.lstrip(": ").startswith("{|"):
            open_tables += 1
        elif open_tables:
            open_tables -= line.startswith("|}")
        elif first == HATNOTE_MARK or _INDENTED_HATNOTE.match(line):
            yield "hatnote", line[1:]
        elif first and first in "*#:;":
            yield "list", line.lstrip("*#:; ")


def plain_text(wikitext: str) -> tuple[str, list[Anchor]]:
    """One line of text without markup, and its links."""
    text = wikitext.replace(HATNOTE_MARK, "")
    has_odd_characters = "&" in text or not text.isprintable()
    if "''" in text:
        text = _QUOTES.sub("", text)
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub(" ", text))
    text, targets = _mark_links(text)
    if "//" in text:
        text = _WEB_LINK.sub(r"\1", text)
    if "[" in text or "]" in text or "{" in text or "}" in text or "_" in text:
        text = _LEFTOVERS.sub("", text)
    if "&" in text:
        text = unescape(text)
    if has_odd_characters and not text.isascii():
        text = _UNSEEN.sub("", text)
    if UNKNOWN_MARK in text:
        text = _UNKNOWN_REMARK.sub("", text).replace(UNKNOWN_MARK, "…")
    text = " ".join(text.split()) if has_odd_characters or "  " in text else text.strip()
    if _HOLE_SIGN.search(text):
        text = _HOLES.sub("", text)
    return _take_anchors(text, targets)


def plain_lines(wikitext: str) -> Iterator[tuple[str, list[Anchor]]]:
    """As `plain_text`, for each line or list item of an infobox value."""
    joined = _LINK.sub(lambda link: _BREAK.sub(" ", link[0]).replace("\n", " "), wikitext)
    return (plain_text(line.lstrip("*#:; ")) for line in _BREAK.sub("\n", joined).split("\n"))


def bold_names(lead: str) -> list[str]:
    """The bold phrases of the first paragraph that has any."""
    paragraph = next((text for kind, text in _lines(lead) if kind == "prose" and "'''" in text), "")
    return [plain_text(name)[0].strip(" ,\"'") for name in _BOLD.findall(paragraph[:2000])]


def unescape(text: str) -> str:
    return re.sub(r"&#?\w{1,10};", lambda entity: html.unescape(entity[0]), text)


def _mark_links(text: str) -> tuple[str, list[str]]:
    parts = _LINK.split(text)
    marked, targets = [parts[0]], []
    for index in range(1, len(parts), 4):
        target, label, suffix, after = parts[index : index + 4]
        if ":" in target and _INVISIBLE_LINK.match(target):
            marked.append(suffix + after)
            continue
        label = (label.lstrip("|") if label else target.lstrip(": ").replace("_", " ")) + suffix
        if "&" in target or "%" in target:
            target = unescape(unquote(target))
        if title := article_title(target):
            targets.append(title)
            label = f"{_OPEN}{label}{_CLOSE}"
        marked.append(label + after)
    return "".join(marked), targets


def _take_anchors(text: str, targets: list[str]) -> tuple[str, list[Anchor]]:
    if not targets:
        return text, []
    parts = _split_at_marks(text)
    if not all(label and label == label.strip(" ") for label in parts[1::2]):
        text, targets = _trim_labels(text, targets)
        parts = _split_at_marks(text)
    ends = list(accumulate(map(len, parts)))
    return "".join(parts), list(map(Anchor, targets, ends[::2], ends[1::2]))


def _split_at_marks(text: str) -> list[str]:
    return text.replace(_CLOSE, _OPEN).split(_OPEN)


def _trim_labels(text: str, targets: list[str]) -> tuple[str, list[str]]:
    """Moves spaces out of labels, and drops the links that have no label left."""
    text = text.replace(f"{_OPEN} ", f" {_OPEN}").replace(f" {_CLOSE}", f"{_CLOSE} ")
    labels = text.split(_OPEN)[1:]
    kept = [target for target, label in zip(targets, labels, strict=False) if not label.startswith(_CLOSE)]
    return " ".join(text.replace(_OPEN + _CLOSE, "").split()), kept
