"""Files that hold one article: plain text, Markdown and saved web pages."""

import re
import warnings

from eventkb.documents import Document
from eventkb.errors import InputError
from eventkb.identity import Arrival
from eventkb.ingest.news.dates import read_date
from eventkb.ingest.news.records import Columns, checked, named

_LONGEST_HEADLINE = 250
_FRONT_MATTER = re.compile(r"(---|\+\+\+)[ \t]*\n(.*?)\n\1[ \t]*(?:\n|\Z)", re.DOTALL)
_FRONT_FIELD = re.compile(
    r"""^(title|date|url)[ \t]*[:=][ \t]*(["']?)(.*)\2$""", re.MULTILINE | re.IGNORECASE
)
_URL_LINE = re.compile(r"https?://\S+(?=[ \t]*\n)")
_UNDERLINE = re.compile(r"\A[=-]{3,}[ \t]*(?:\n|\Z)")
_HEADING = re.compile(r"#{1,6}\s+(.*)|\*\*(.+)\*\*")


def arrival(document: Document, name: str | None, source: str | None) -> Arrival:
    """An article under the name of its file or, from standard input, under its URL or headline."""
    if name is None:
        return named(document, None, source)
    return named(document, name, source)._replace(id_from="location")


def from_text(content: str, columns: Columns) -> Document:
    """Text or Markdown. The first line is the headline, unless it is the only one or a whole paragraph."""
    text = content.replace("\r\n", "\n").replace("\r", "\n").strip()
    fields: dict[str, str] = {}
    if front := _FRONT_MATTER.match(text):
        lines = "\n".join(map(str.rstrip, front[2].split("\n")))
        fields = {name.lower(): value for name, _, value in _FRONT_FIELD.findall(lines)}
        text = text[front.end() :].lstrip()
    if url := _URL_LINE.match(text):
        fields.setdefault("url", url[0])
        text = text[url.end() :].lstrip()
    first, _, rest = text.partition("\n")
    heading = _HEADING.fullmatch(first.strip())
    if heading or (rest and "title" not in fields and len(first) <= _LONGEST_HEADLINE):
        fields["title"] = (heading[1] or heading[2]).rstrip("#") if heading else first
        text = _UNDERLINE.sub("", rest).strip()
    date = read_date(fields.get("date"), day_first=columns.day_first)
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
    return checked(Document(id="", title=title, text=text, date=read_date(page.date), url=page.url))
