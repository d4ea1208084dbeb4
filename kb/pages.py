"""What a Wikipedia page can be. Wikitext, HTML and the API all give these types."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from eventkb.dates import DateSpan

LinkKind = Literal["prose", "list", "hatnote"]
LEAD_SECTION = "Lead"


class Revision(NamedTuple):
    """Orders the versions of a page. A source that lacks the id or the time gives 0."""

    id: int = 0
    timestamp: int = 0  # seconds since 1970


class Link(NamedTuple):
    """A link in running text. `sentence[start:end]` is its label."""

    target: str  # a normalised title; redirects are resolved in the graph
    sentence: str
    start: int
    end: int
    section: str  # the top-level heading, or LEAD_SECTION
    subsection: str  # the nearest lower heading, or ""
    kind: LinkKind


@dataclass(frozen=True, slots=True, kw_only=True)
class Article:
    """A page about an event."""

    title: str
    revision: Revision = Revision()  # noqa: RUF009
    kind: str = "event"
    summary: str = ""
    dates: DateSpan | None = None  # the infobox's, else `prose_dates`
    prose_dates: DateSpan | None = None  # from the title and the lead alone
    place: str | None = None
    infobox: str | None = None  # its name, or None for an article without one
    parents: tuple[str, ...] = ()  # every link target under "Part of"; the graph keeps the events
    names: tuple[str, ...] = ()  # other names, set in bold in the lead
    categories: tuple[str, ...] = ()
    links: tuple[Link, ...] = ()


class Redirect(NamedTuple):
    """A page that forwards to another. One that forwards to a section is no name for the whole."""

    title: str
    target: str
    revision: Revision = Revision()
    to_section: bool = False


class OtherPage(NamedTuple):
    """An article about something other than an event."""

    title: str
    revision: Revision = Revision()


Page = Article | Redirect | OtherPage
