"""Files that hold one article: plain text, Markdown and saved web pages."""

import re
import warnings

from eventkb.documents import Document
from eventkb.errors import InputError
from eventkb.identity import Arrival
from eventkb.ingest.files import encoding_of
from eventkb.ingest.news.dates import read_date
from eventkb.ingest.news.records import Columns, checked, named
from eventkb.progress import log

_LONGEST_HEADLINE = 250
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n.*?\n\1[ \t]*(?:\n|\Z)", re.DOTALL)
_FRONT_FIELD = re.compile(
    r"""^(title|headline|date|url)[ \t]*[:=][ \t]*(["']?)(.*)\2$""", re.MULTILINE | re.IGNORECASE
)
_LABELLED_LINES = re.compile(r"(?:(?:title|headline|date|url):.*\n+)+", re.IGNORECASE)
_URL_LINE = re.compile(r"https?://\S+(?=[ \t]*\n)")
_GOES_ON = re.compile(r"[a-z]+[ ,.;]")  # the next line of a wrapped sentence
_UNDERLINE = re.compile(r"\A[=-]{3,}[ \t]*(?:\n|\Z)")
_HEADING = re.compile(r"#{1,6}\s+(.*)|\*\*(.+)\*\*")


def arrival(document: Document, name: str | None, source: str | None) -> Arrival:
    """An article under the name of its file or, from standard input, under its URL or headline."""
    if name is None:
        return named(document, None, source)
    return named(document, name, source)._replace(id_from="location")


def from_text(content: str, columns: Columns) -> Document:
    """Text or Markdown. The first line is the headline, unless it is the only one or part of a paragraph."""
    text = content.replace("\r\n", "\n").replace("\r", "\n").strip()
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text) or _LABELLED_LINES.match(text):
        lines = "\n".join(map(str.rstrip, front[0].split("\n")))
        fields = {
            name.lower().replace("headline", "title"): value for name, _, value in _FRONT_FIELD.findall(lines)
        }
        text = text[front.end() :].lstrip()
    if url := _URL_LINE.match(text):
        fields.setdefault("url", url[0])
        text = text[url.end() :].lstrip()
    first, _, rest = text.partition("\n")
    heading = _HEADING.fullmatch(first.strip())
    stands_alone = rest and len(first) <= _LONGEST_HEADLINE and not _GOES_ON.match(rest)
    if heading or (stands_alone and "title" not in fields):
        fields["title"] = (heading[1] or heading[2]).rstrip("#") if heading else first
        text = _UNDERLINE.sub("", rest).strip()
    date = read_date(fields.get("date"), day_first=columns.day_first)
    if not date and fields.get("date"):
        log.warning(f"{fields['date'][:50]!r} names no day, so its document has no date.")
    return checked(
        Document(
            id="", title=fields.get("title", "").strip(), text=text, date=date, url=fields.get("url") or None
        )
    )


def from_html(content: str, columns: Columns) -> Document:
    """The article on a web page, without menus, captions of other stories or readers' comments."""
    with warnings.catch_warnings(action="ignore"):  # its downloader, unused here, asks for SOCKS support
        import trafilatura

    page = trafilatura.bare_extraction(
        content,
        with_metadata=True,
        include_comments=False,
        include_tables=False,
        date_extraction_params={"original_date": True, "extensive_search": False},
    )
    if not isinstance(page, trafilatura.settings.Document) or not page.text:
        raise InputError("the page holds no article text.")
    title = page.title or ""
    text = page.text.removeprefix(f"{title}\n").strip()
    date = read_date(page.date and _as_written(page.date, content), day_first=columns.day_first)
    return checked(Document(id="", title=title, text=text, date=date, url=page.url))


def from_mhtml(content: str, columns: Columns) -> Document:
    """The article in a browser's single-file archive of a page."""
    from eventkb.ingest.wikipedia.html import html_in_mhtml

    page = html_in_mhtml(content.encode(errors="surrogateescape"))
    return from_html(page.decode(encoding_of(page), "surrogateescape"), columns)


def _as_written(iso: str, content: str) -> str:
    """A date as its page has it if that is only as 03/04/2024, of which trafilatura guesses the order."""
    year, month, day = map(int, iso.split("-"))
    written = re.search(rf"(?<![\d/])0?{day}/0?{month}/(?:\d\d)?{year % 100:02d}(?![\d/])", content)
    return written[0] if written and iso not in content else iso
