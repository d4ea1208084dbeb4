"""Reads one page of wikitext."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from eventkb.errors import InputError
from eventkb.ingest.wikipedia.article import REFERENCE_SECTION, build_article
from eventkb.ingest.wikipedia.content import article_title
from eventkb.ingest.wikipedia.wikitext import markup
from eventkb.ingest.wikipedia.wikitext.blocks import MARKS, bold_names, plain_text, read_blocks, unescape
from eventkb.ingest.wikipedia.wikitext.boxes import first_infobox
from eventkb.ingest.wikipedia.wikitext.expansion import expand
from eventkb.pages import OtherPage, Page, Redirect, Revision

# Wikipedia refuses to save a page over 2 MiB.
MAX_PAGE_CHARS = 4_000_000

_REDIRECT = re.compile(r"[\s\ufeff]*+#redirect\s*+:?\s*+\[\[([^\[\]|]*+)", re.IGNORECASE)
_DESCRIPTION = re.compile(r"\{\{[Ss]hort description *+\|(?:1=)?([^{}|]*+)")
_DISAMBIGUATION = re.compile(
    r"\{\{ *+(?i:disambig(?:uation)?|dab|disamb|hndis|geodis|set index(?: article)?|sia) *+[|}]"
)
_MAX_HEADINGS_IN_TEMPLATES = 20


def read_wikitext(
    title: str,
    text: str,
    revision: Revision = Revision(),  # noqa: B008
    *,
    all_events: bool = False,
) -> Page:
    """What a page is: an event, a redirect or something else. Raises `InputError` past the limits."""
    if len(text) > MAX_PAGE_CHARS:
        raise InputError(f"The page is longer than {MAX_PAGE_CHARS:,} characters.")
    if redirect := _REDIRECT.match(text):
        link = unescape(unquote(redirect[1][:1000]))
        target = article_title(link)
        to_section = bool(link.partition("#")[2].strip())
        return Redirect(title, target, revision, to_section) if target else OtherPage(title, revision)
    if "<" not in text and "&lt;ref" in text:  # copied out of a dump with the XML's escapes still in it
        text = unescape(text)
    for mark in MARKS + "\r":
        if mark in text:  # far quicker than `replace` at finding nothing
            text = text.replace(mark, "")
    text = markup.without_comments(text)
    if not all_events and _DISAMBIGUATION.search(text):
        return OtherPage(title, revision)
    lead_end = _end_of_lead(text)
    source = markup.without_asides(text[:lead_end])
    lead = expand(source)
    description = _DESCRIPTION.search(source)
    return build_article(
        title,
        revision,
        infobox=first_infobox(source),
        blocks=read_blocks(_parts(lead, text[lead_end:])),
        names=bold_names(lead),
        categories=markup.categories(text),
        description=plain_text(description[1])[0] if description else "",
        all_events=all_events,
    )


def _end_of_lead(text: str) -> int:
    """The first heading that is not inside a template."""
    if text.startswith("=="):
        return 0
    first = end = text.find("\n==")
    for _ in range(_MAX_HEADINGS_IN_TEMPLATES):
        if end < 0 or text.count("{{", 0, end) <= text.count("}}", 0, end):
            break
        end = text.find("\n==", end + 1)
    else:
        end = first
    return end if end >= 0 else first if first >= 0 else len(text)


def _parts(lead: str, body: str) -> Iterator[str]:
    """The lead, then each section that is not for references. A section is expanded only when it is read."""
    yield lead
    for section in re.split(r"\n(?===[^=])", body):
        if not REFERENCE_SECTION.fullmatch(section.partition("\n")[0].strip("= ")):
            yield expand(markup.without_asides(section))
