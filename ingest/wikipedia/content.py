"""What a page says, free of its markup. The wikitext and HTML readers both produce these types."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from eventkb.pages import LEAD_SECTION, LinkKind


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
    targets: Sequence[str] = ()  # normalised titles, without links to a section of a page


class Infobox(NamedTuple):
    """The box that describes the page's subject, with any boxes embedded in it."""

    name: str  # the template's name without "Infobox"; "" for rendered HTML, which does not show it
    fields: Mapping[str, Field]  # by parameter name or row label, in any spelling
