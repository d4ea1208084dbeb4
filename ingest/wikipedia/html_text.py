"""The prose and the infobox of a rendered article.

Marks are put into the tree around links and blocks, and the parser then gives all the text in one call.
"""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from eventkb.ingest.wikipedia.content import Anchor, Block, Field, Infobox, article_title
from eventkb.pages import LEAD_SECTION, LinkKind

# Unicode reserves these for a program's own use.
_LINK, _LABEL, _LINK_END, _BREAK = "\ufdd0", "\ufdd1", "\ufdd2", "\ufdd3"
_MARKED_LINK = re.compile(f"{_LINK}([^{_LINK}{_LABEL}]*){_LABEL}([^{_LINK}{_LINK_END}]*){_LINK_END}")
_MARKS = re.compile(f"{_LINK}[^{_LINK}{_LABEL}]*{_LABEL}|[{_LINK}-{_BREAK}]")
# Scrapers often indent a page before saving it, which puts white space around every tag.
_INDENT = re.compile(rf"\n(?:(?<=[(\[“{_LABEL}]\n)\s*+|\s{{0,999}}+(?=[,.;:!?)\]”{_LINK_END}]|['’]s\b))")

_CLUTTER = """
    style, script, figure, .thumb, .gallery, .flagicon, .mwe-math-element, .quotebox,
    sup.reference, sup.mw-ref, .reflist, .references, .refbegin,
    .mw-editsection, .toc, .navbox, .vertical-navbox, .sidebar, .side-box, .metadata, .portal, .portalbox,
    .printfooter, .catlinks, #coordinates, .geo-inline, .geo-default, .geo-nondefault, .geo-multi-punct,
    .noprint:not(.hatnote), .shortdescription, .sortkey, [style*="display:none"], [style*="display: none"]
"""
_HATNOTES = ".hatnote, .dablink, .rellink"
_BLOCKS = f"h2, h3, h4, h5, h6, p, li, dd, {_HATNOTES}"
_BLOCK_KINDS: dict[str, LinkKind] = {"p": "prose", "li": "list", "dd": "list", "hatnote": "hatnote"}
_NOT_PAGES = re.compile(r"\b(?:external|extiw|image|internal|mw-file-description)\b")
_PAGE_ADDRESS = re.compile(
    r"(?:\./|(?:.*//en\.(?:m\.)?wikipedia\.org)?(?:/wiki/|/w/index\.php\?title=([^&]*)))([^?]*)"
)
_PART_OF = re.compile(r"part of\b(?! a series)", re.IGNORECASE)


def drop_clutter(content: LexborNode) -> None:
    """Remove what is neither prose nor infobox: footnote markers, pictures, navigation, hidden text."""
    _drop(content, _CLUTTER)


def text_of(node: LexborNode | None) -> str:
    return " ".join(_MARKS.sub("", node.text()).split()) if node else ""


def link_target(link: LexborNode) -> str:
    """The page that a link leads to, with any fragment, or "" for a link out of Wikipedia."""
    attributes = link.attributes
    address = attributes.get("href") or ""
    if _NOT_PAGES.search(attributes.get("class") or ""):
        return ""
    if page := _PAGE_ADDRESS.match(address):
        return unquote(page[1] or page[2])
    # A mirror or a download tool has rewritten the address, but the tooltip still names the page.
    _, mark, fragment = address.partition("#")
    return "" if "//" in address else (attributes.get("title") or "") + mark + fragment


def read_infobox(content: LexborNode) -> Infobox | None:
    """The first infobox above the first heading."""
    box = content.css_first(".infobox, h2")
    if box is None or box.tag == "h2":
        return None
    _mark_links(box)
    for line in box.css("br, li, p, div"):
        line.insert_before(_BREAK)
        line.insert_after(_BREAK)
    fields: dict[str, Field] = {}
    subheaders: list[Field] = []
    labelled = False
    for row in box.css("tr"):
        cells = [cell for cell in row.iter() if cell.tag in ("th", "td")]
        if [cell.tag for cell in cells] == ["th", "td"]:
            labelled = True
            fields.setdefault(text_of(cells[0]), _field(cells[1]))
            continue
        for cell in cells:
            if cell.css_first("table, img"):
                continue
            field = _field(cell)
            if _PART_OF.match(field.text):
                fields.setdefault("Part of", field)
            elif cell.tag == "th":
                fields.setdefault(text_of(cell), Field(""))
            elif field.text and not labelled:
                subheaders.append(field)
    if subheaders:
        lines, targets = zip(*subheaders, strict=True)
        fields["subheader"] = Field("\n".join(lines), [target for some in targets for target in some])
    return Infobox("", fields)


def read_blocks(content: LexborNode) -> tuple[list[str], Iterator[Block]]:
    """The names in bold in the first paragraph, and the running text. This takes the tree apart."""
    _drop(content, "table, .infobox")
    first = next((paragraph for paragraph in content.css("p") if text_of(paragraph)), None)
    names = [text_of(name) for name in first.css("b, strong")] if first else []
    _mark_links(content)
    for line_break in content.css("br"):
        line_break.insert_before(" ")
    hatnotes = {node.mem_id for node in content.css(_HATNOTES)}
    for node in content.css(_BLOCKS):
        node.insert_before(f"{_BREAK}{'hatnote' if node.mem_id in hatnotes else node.tag} ")
        node.insert_after(f"{_BREAK} ")
    return names, _blocks(content.text())


def _blocks(marked: str) -> Iterator[Block]:
    section, subsection = LEAD_SECTION, ""
    for part in marked.split(_BREAK)[1:]:
        tag, _, rest = part.partition(" ")
        text, anchors = _unmark(rest) if tag else ("", [])
        if not text:
            continue
        if kind := _BLOCK_KINDS.get(tag):
            yield Block(text, _articles(anchors), section, subsection, kind)
        elif tag == "h2":
            section, subsection = text, ""
        else:
            subsection = text


def _field(cell: LexborNode) -> Field:
    lines = [_unmark(line) for line in cell.text().split(_BREAK)]
    whole_pages = [anchor for _, anchors in lines for anchor in anchors if "#" not in anchor.target]
    return Field(
        "\n".join(text for text, _ in lines if text), [anchor.target for anchor in _articles(whole_pages)]
    )


def _articles(anchors: list[Anchor]) -> list[Anchor]:
    return [Anchor(title, start, end) for target, start, end in anchors if (title := article_title(target))]


def _mark_links(node: LexborNode) -> None:
    for line_break in node.css("a br"):
        line_break.replace_with(" ")
    for link in node.css("a[href]"):
        if target := link_target(link):
            link.insert_before(f"{_LINK}{target}{_LABEL}")
            link.insert_after(_LINK_END)


def _unmark(marked: str) -> tuple[str, list[Anchor]]:
    """One line of plain text, and where the links are in it."""
    line = " ".join((_INDENT.sub("", marked) if "\n " in marked else marked).split())
    first, *rest = _MARKED_LINK.split(line)
    pieces = [("", first)]
    for target, label, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        pieces += (target, label), ("", after)
    text, anchors = "", []
    for target, piece in pieces:
        piece = _MARKS.sub("", piece)
        text += piece.lstrip() if text[-1:] in ("", " ") else piece
        if target and (label := piece.strip()):
            start = text.rindex(label)
            anchors.append(Anchor(target, start, start + len(label)))
    return text.rstrip(), anchors


def _drop(content: LexborNode, selector: str) -> None:
    # Innermost first, and only unlinked: a later match may lie inside an earlier one.
    for node in reversed(content.css(selector)):
        node.decompose(recursive=False)
