"""Makes a page's content, whatever its markup was, into an `Article` or an `OtherPage`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from eventkb.dates import Date, DateSpan
from eventkb.errors import InputError
from eventkb.event_names import kind_of_name, kind_of_noun, reads_as_event
from eventkb.ingest.wikipedia.content import MAX_TITLE_CHARS, Block, Infobox
from eventkb.ingest.wikipedia.infoboxes import NARROWER_KINDS, EventBox, describes_a_thing
from eventkb.ingest.wikipedia.lead import Lead
from eventkb.ingest.wikipedia.prose_dates import read_prose_dates
from eventkb.ingest.wikipedia.recognition import is_event
from eventkb.ingest.wikipedia.sentences import links_of
from eventkb.pages import LEAD_SECTION, Article, Link, OtherPage, Revision

MAX_LINKS = 50_000

_REFERENCE_WORDS = (
    r"(?:(?:explanatory|foot|end|general|and|primary|secondary|selected?|other|cited|additional) ?){0,3}"
    r"(?:notes?|references?|citations|sources?|bibliography|literature|works cited|further readings?|"
    r"external links?)"
)
REFERENCE_SECTION = re.compile(rf"{_REFERENCE_WORDS}(?:(?:,? and |, | & |/){_REFERENCE_WORDS}){{0,3}}", re.I)
_FATE = re.compile(r"(?:Murders?|Killing|Assassination|Death|Disappearance|Kidnapping|Shooting|"
    r"Execution|Lynching|Sinking|Trial) of (?!an? )")  # fmt: skip
_NOT_AN_ARTICLE_ON_ONE_EVENT = re.compile(r"(?:Lists?|Timelines?|Outline|Index) of |.*\(disambiguation\)$")


def build_article(
    title: str,
    revision: Revision,
    *,
    infobox: Infobox | None,
    blocks: Iterable[Block],
    names: Sequence[str] = (),
    categories: Sequence[str] = (),
    description: str = "",
    all_events: bool = False,
) -> Article | OtherPage:
    """Decides whether a page is about an event and, if so, reads it.

    `blocks` is consumed past the lead only for an event. `infobox` is the first one before any heading.
    """
    box = EventBox(infobox) if infobox else None
    remaining = iter(blocks)
    opening = _take_lead(remaining)
    lead = Lead(title, [block for block in opening if _is_paragraph(block)], categories)
    if not (all_events or _is_event_page(box, lead)):
        return OtherPage(title, revision)
    prose_dates = read_prose_dates(title, lead.sentences, categories, _kind(lead))
    facts = box if box and (all_events or not describes_a_thing(box.name)) else None
    dates = _dates(facts, prose_dates)
    return Article(
        title=title,
        revision=revision,
        kind=_kind(lead, box, dates),
        summary=lead.summary() or description,
        dates=dates,
        prose_dates=prose_dates,
        place=(facts and facts.place()) or lead.place(),
        infobox=(box.name or "other") if box else None,
        parents=tuple(dict.fromkeys(name for name in facts.parents() if name != title)) if facts else (),
        names=_other_names(names, title),
        categories=tuple(dict.fromkeys(categories)),
        links=_links(title, chain(opening, remaining)),
    )


def may_describe_event(title: str, infobox_name: str) -> bool:
    """Whether a page can be an event although its infobox is not known as an event's."""
    return _tells_a_fate(title, infobox_name) or (
        reads_as_event(title) and not describes_a_thing(infobox_name)
    )


def _tells_a_fate(title: str, infobox_name: str) -> bool:
    """An article on a murder often has the victim's infobox, and one on a sinking the ship's."""
    return bool(_FATE.match(title) and re.search("person|criminal|victim|ship", infobox_name))


def _take_lead(blocks: Iterator[Block]) -> list[Block]:
    """The blocks of the lead, and the first one after it."""
    taken = []
    for block in blocks:
        taken.append(block)
        if block.section != LEAD_SECTION:
            break
    return taken


def _is_paragraph(block: Block) -> bool:
    return block.kind == "prose" and block.section == LEAD_SECTION and block.text.count(" ") > 1


def _is_event_page(box: EventBox | None, lead: Lead) -> bool:
    if _NOT_AN_ARTICLE_ON_ONE_EVENT.match(lead.title):
        return False
    if box and box.is_one_event(lead.title):
        is_biography = any(category.endswith(" births") for category in lead.categories)
        return not is_biography or reads_as_event(lead.title)
    if box and box.name and not box.kind:
        possible = may_describe_event(lead.title, box.name)
        return possible and (_tells_a_fate(lead.title, box.name) or is_event(lead))
    return is_event(lead)


def _kind(lead: Lead, box: EventBox | None = None, dates: DateSpan | None = None) -> str:
    """The infobox's kind, made more exact by the title or the lead's definition where it allows that."""
    boxed = (box and box.kind) or "event"
    if boxed == "battle" and dates and (dates.end is None or dates.end.year - dates.start.year > 1):
        boxed = "war"
    suggested = (kind_of_name(lead.title), kind_of_noun(lead.defining_noun) or "event")
    allowed = NARROWER_KINDS.get(boxed, ())
    return next((kind for kind in suggested if kind != "event" and kind in allowed), boxed)


def _dates(box: EventBox | None, prose: DateSpan | None) -> DateSpan | None:
    """The infobox's dates, unless it gives only a year and the lead a range of days in that year."""
    boxed = box.dates(prose.start.year if prose else None) if box else None
    if prose and prose.end and prose.start.day and prose.start != prose.end:
        year = Date(prose.start.year)
        if boxed == DateSpan(year, year) and prose.end.year == year.year:
            return prose
    return boxed or prose


def _other_names(bold: Sequence[str], title: str) -> tuple[str, ...]:
    """Bold phrases, except the title itself and codes such as "0425" or "29W"."""
    names = (re.sub("^[Tt]he ", "", name) for name in bold[:20] if len(name) <= MAX_TITLE_CHARS)
    own = title.lower().removeprefix("the ")
    return tuple(
        dict.fromkeys(name for name in names if name.lower() != own and re.search("[a-z]{2}|[A-Z] ", name))
    )


def _links(title: str, blocks: Iterable[Block]) -> tuple[Link, ...]:
    links: list[Link] = []
    for block in blocks:
        if len(links) + len(block.anchors) > MAX_LINKS:
            raise InputError(f"The page has more than {MAX_LINKS:,} links.")
        if block.anchors and not REFERENCE_SECTION.fullmatch(block.section):
            links += [link for link in links_of(block) if link.target != title]
    return tuple(links)
