"""Makes a page's content, whatever its markup was, into an `Article` or an `OtherPage`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from eventkb.event_names import kind_of_name, kind_of_noun
from eventkb.ingest.wikipedia.content import MAX_TITLE_CHARS, Block, Infobox
from eventkb.ingest.wikipedia.infoboxes import BROAD_KINDS, EventBox
from eventkb.ingest.wikipedia.lead import Lead
from eventkb.ingest.wikipedia.recognition import is_event
from eventkb.ingest.wikipedia.sentences import links_of
from eventkb.pages import LEAD_SECTION, Article, Link, OtherPage, Revision

_REFERENCE_WORDS = (
    r"(?:(?:explanatory|foot|end|general|primary|secondary|selected?|other|cited|additional) ?)?"
    r"(?:notes?|references?|citations|sources?|bibliography|literature|works cited|further readings?|"
    r"external links?)"
)
REFERENCE_SECTION = re.compile(rf"{_REFERENCE_WORDS}(?:(?:,? and |, | & |/){_REFERENCE_WORDS}){{0,3}}", re.I)
_FATE_OF_A_PERSON = re.compile(r"(?:Murders?|Killing|Assassination|Death|Disappearance|Kidnapping|Shooting|"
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
    if not (all_events or _is_event_page(box, lead, description)):
        return OtherPage(title, revision)
    prose_dates = lead.dates()
    facts = box if box and (box.kind or not box.name or all_events) else None
    return Article(
        title=title,
        revision=revision,
        kind=_kind(box, lead),
        summary=lead.summary() or description,
        dates=(facts and facts.dates(prose_dates and prose_dates.start.year)) or prose_dates,
        prose_dates=prose_dates,
        place=(facts and facts.place()) or lead.place(),
        infobox=box and (box.name or "other"),
        parents=_others(facts.parents() if facts else (), title),
        names=_others((name for name in names if 2 < len(name) <= MAX_TITLE_CHARS), title),
        categories=tuple(dict.fromkeys(categories)),
        links=tuple(_links(title, chain(opening, remaining))),
    )


def may_describe_event(title: str, infobox_name: str) -> bool:
    """Whether a page can be an event despite an infobox for something else, as "Murder of …" can."""
    return bool(
        _FATE_OF_A_PERSON.match(title) and re.search("person|criminal|victim|ship|other", infobox_name)
    )


def _take_lead(blocks: Iterator[Block]) -> list[Block]:
    """The blocks up to the end of the lead, or up to the first paragraph if the lead has none."""
    taken, has_paragraph = [], False
    for block in blocks:
        taken.append(block)
        has_paragraph = has_paragraph or _is_paragraph(block)
        if block.section != LEAD_SECTION and has_paragraph:
            break
    return taken


def _is_paragraph(block: Block) -> bool:
    return block.kind == "prose" and block.section == LEAD_SECTION and block.text.count(" ") > 1


def _is_event_page(box: EventBox | None, lead: Lead, description: str) -> bool:
    if _NOT_AN_ARTICLE_ON_ONE_EVENT.match(lead.title):
        return False
    if box and box.is_one_event(lead.title):
        return not any(category.endswith(" births") for category in lead.categories) or is_event(
            lead, description
        )
    if box and box.name and not box.kind:
        return may_describe_event(lead.title, box.name)
    return is_event(lead, description)


def _kind(box: EventBox | None, lead: Lead) -> str:
    boxed = box.kind if box else None
    if boxed and boxed not in BROAD_KINDS:
        return boxed
    named = kind_of_name(lead.title)
    return named if named != "event" else kind_of_noun(lead.defining_noun) or boxed or "event"


def _others(titles: Iterable[str], own: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(title for title in titles if title != own))


def _links(title: str, blocks: Iterable[Block]) -> Iterator[Link]:
    for block in blocks:
        if block.anchors and not REFERENCE_SECTION.fullmatch(block.section):
            yield from (link for link in links_of(block) if link.target != title)
