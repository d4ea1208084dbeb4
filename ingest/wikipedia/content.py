"""What a page says, free of its markup. The wikitext and HTML readers both produce these types."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eventkb.pages import LEAD_SECTION, LinkKind
from eventkb.titles import normalize_title

MAX_TITLE_CHARS = 255

# Namespaces, sister projects, and language codes (which, unlike titles such as "UFC: Fight", are lower case).
_ELSEWHERE = re.compile(
    r"[ :]*+(?:(?i:(?:(?:user|wikipedia|file|image|mediawiki|template|help|category|portal|draft|module|book)"
    r"(?:[ _]talk)?|talk|wp|mos|special|media|wikt|wiktionary|wiki(?:source|quote|books|news|voyage|data|"
    r"species|versity)|commons|meta|simple|doi|[bdmnqsvw]))|[a-z]{2,3}(?:-[a-z-]+)?) ?:"
)


class Anchor(NamedTuple):
    """A link to an article. `text[start:end]` of its block is the label."""

    target: str  # a normalised title
    start: int
    end: int


class Block(NamedTuple):
    """A paragraph, list item or hatnote as one line of plain text."""

    text: str
    anchors: Sequence[Anchor] = ()
    section: str = LEAD_SECTION
    subsection: str = ""
    kind: LinkKind = "prose"


class Field(NamedTuple):
    """One value of an infobox. Line breaks and list items are separated by newlines."""

    text: str
    targets: Sequence[str] = ()  # normalised titles


class Infobox(NamedTuple):
    """The box that describes the page's subject, with any boxes embedded in it."""

    name: str  # the template's name without "Infobox"; "" for rendered HTML, which does not show it
    fields: Mapping[str, Field]  # by parameter name or row label, in any spelling


def article_title(target: str) -> str | None:
    """The article that a link leads to; None for a file, category, other wiki or section of this page."""
    if ":" in target and _ELSEWHERE.match(target):
        return None
    title = normalize_title(target)
    return title if 0 < len(title) <= MAX_TITLE_CHARS else None
