"""Small Wikipedia sources, written as MediaWiki writes them, and ways to look at what they gave."""

import bz2
import json
import re
import sys
from dataclasses import replace
from xml.sax.saxutils import escape, quoteattr

from support.pages import event_graph

from eventkb.ingest.wikipedia import batches
from eventkb.ingest.wikipedia.files import find_files
from eventkb.ingest.wikipedia.outcomes import Reading

TIME, SECONDS = "2020-01-02T03:04:05Z", 1577934245
TOWN = "{{Infobox settlement|name=Arn}}\n'''Arn''' is a town on the coast."


def battle(title, parent="Arn War", links=(), date="3 July 1863"):
    """Wikitext of an event."""
    part_of = parent and f"[[{parent}]]"
    box = f"{{{{Infobox military conflict\n|date={date}\n|place=[[Arn]]\n|partof={part_of}\n}}}}"
    prose = " ".join(f"It came after [[{link}]]." for link in links)
    return (
        f"{box}\nThe '''{title}''' was a battle over salt & tolls.<ref>Notes</ref>\n\n== Course ==\n{prose}\n"
    )


def revision_xml(text, number=1, schema=11):
    model = "<model>wikitext</model><format>text/x-wiki</format>" if schema >= 8 else ""
    size = f' bytes="{len(text.encode())}"' if schema >= 5 else ""
    return f"""    <revision>
      <id>{number}</id>
      <timestamp>{TIME}</timestamp>
      <contributor><username>Ann</username><id>777</id></contributor>
      {f"<origin>{number}</origin>" if schema >= 11 else ""}{model}
      <text{size} xml:space="preserve">{escape(text)}</text>
      {"<sha1>abc123</sha1>" if schema >= 6 else ""}
    </revision>
"""


def page_xml(title, text, number=1, *, schema=11, namespace=0, redirect=None, history=""):
    mark = f"<redirect title={quoteattr(redirect)} />" if schema >= 6 and redirect else ""
    return f"""  <page>
    <title>{escape(title)}</title>
    {f"<ns>{namespace}</ns>" if schema >= 6 else ""}
    <id>5</id>
    {mark}
{history}{revision_xml(text, number, schema)}  </page>
"""


def redirect_xml(title, target, number=1, **options):
    return page_xml(title, f"#REDIRECT [[{target}]]", number, redirect=target.partition("#")[0], **options)


def dump_xml(*pages, schema=11, language="en", site="en.wikipedia.org"):
    return f"""<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.{schema}/" xml:lang="{language}">
  <siteinfo>
    <base>https://{site}/wiki/Main_Page</base>
  </siteinfo>
{"".join(pages)}</mediawiki>
""".encode()


def war_dump(first, count):
    """A dump of battles that link to their neighbours, some through redirects, among other pages."""
    pages = []
    for number in range(first, first + count):
        title = f"Battle of Arn {number}"
        pages += [
            page_xml(title, battle(title, links=[f"Battle of Arn {number - 1}", f"Arn fight {number + 7}"])),
            redirect_xml(f"Arn fight {number}", title),
            page_xml(f"Arn {number}", TOWN + " It has a mill." * 500),
        ]
    return dump_xml(*pages)


def skin_html(content, title="Siege of Arn", language="en", **settings):
    """A page as the site serves it."""
    config = json.dumps({"wgTitle": title, "wgRevisionId": 42, "wgNamespaceNumber": 0} | settings)
    return f"""<!DOCTYPE html><html lang="{language}"><head><meta charset="UTF-8">
<title>{escape(title)} - Wikipedia</title><script>RLCONF={config}</script></head><body>
<nav><ul><li><a href="/wiki/Main_Page">Main page</a></li></ul></nav><h1 id="firstHeading">{escape(title)}</h1>
<div id="mw-content-text"><div class="mw-parser-output">{content}</div></div>
<div id="mw-normal-catlinks"><a href="/wiki/Help:Category">Categories</a>:
<ul><li><a href="/wiki/Category:Sieges">Sieges</a></li></ul></div>
<ul><li id="footer-info-lastmod">This page was last edited on 2 January 2020, at 03:04 (UTC).</li></ul>
</body></html>"""


def multistream_of(dump, pages=10):
    """A dump packed as Wikipedia's are: a stream for the header, for every so many pages, and for the end."""
    header, *parts, footer = re.split(rb"(?=<page>|</mediawiki>)", dump)
    streams = [b"".join(parts[start : start + pages]) for start in range(0, len(parts), pages)]
    return b"".join(map(bz2.compress, [header, *streams, footer]))


def read_files(*paths, all_events=False):
    """What the files hold, and their errors, without a database."""
    total, errors = Reading(), []
    for reading, ends in batches.read_files(find_files(paths), all_events=all_events, workers=1):
        total.extend(reading)
        errors += [end.error for end in ends if end.error]
    total.pages.sort(key=lambda page: page.revision.id or sys.maxsize)  # screening takes some out of turn
    return replace(total, file_bytes=0), errors


def read_bytes(folder, data, name="pages.xml", **options):
    path = folder / name
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    return read_files(path, **options)


def event_titles(kb):
    return {event["title"] for event in event_graph(kb)[0] if not event["stub"]}
