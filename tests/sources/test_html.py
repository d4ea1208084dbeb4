import quopri
import re

import pytest
from support.sources import SECONDS, read_bytes, skin_html

from eventkb.pages import OtherPage, Redirect, Revision

CONTENT = """
<div class="shortdescription" style="display:none">1863 siege</div>
<table class="infobox vevent"><tbody>
<tr><th colspan="2">Siege of Arn</th></tr>
<tr><td colspan="2">Part of the <a href="/wiki/Arn_War" title="Arn War">Arn War</a> and
 <a href="/wiki/Arn_II#Wars" title="Arn II">Arn's wars</a></td></tr>
<tr><td><table><tbody>
<tr><th>Date</th><td>3–5&nbsp;July 1863<span style="display:none"> (1999-01-01)</span></td></tr>
<tr><th>Location</th><td><a href="/wiki/Arn" title="Arn">Arn</a><br>Vale</td></tr></tbody></table></td></tr>
<tr><th colspan="2">Belligerents</th></tr></tbody></table>
<p>The <b>Siege of Arn</b>, or <b>Salt Siege</b>, was a siege in the
 <a href="/wiki/Arn_War" title="Arn War">war</a>.<sup class="reference"><a href="#cite-1">[1]</a></sup></p>
<h2><span>Course</span><span class="mw-editsection">[edit]</span></h2>
<div class="hatnote">Main article:
<a href="/wiki/Raid_on_%C3%85rn#Plan" title="Raid on Årn">Raid on Årn</a></div>
<figure><figcaption><a href="/wiki/Captioned" title="Captioned">caption</a></figcaption></figure>
<h3>Assault</h3>
<p>Guns came. Then (<a href="/w/index.php?title=Sack_of_Arn&amp;redlink=1">the sack</a>) ended it,
 says <a class="external" href="https://example.org/wiki/Paper">a paper</a>.</p>
<ul><li>Day one: <a href="/wiki/First_day" title="First day">fog</a>
<ul><li><a href="/wiki/File:Arn.jpg" title="File:Arn.jpg">map</a></li></ul></li></ul>
<table class="wikitable"><tr><td><p><a href="/wiki/Tabled" title="Tabled">table</a></p></td></tr></table>
<div class="navbox"><ul><li><a href="/wiki/Navigated" title="Navigated">navigation</a></li></ul></div>
<h2>External links</h2><ul><li><a href="/wiki/Publisher" title="Publisher">publisher</a></li></ul>
"""
PAGE = skin_html(CONTENT)
PARSOID = f"""<!DOCTYPE html><html about="https://en.wikipedia.org/wiki/Special:Redirect/revision/42"><head>
<meta charset="utf-8"/><meta property="dc:modified" content="2020-01-02T03:04:00.000Z"/>
<link rel="dc:isVersionOf" href="//en.wikipedia.org/wiki/Siege_of_Arn"/></head>
<body lang="en" class="mw-parser-output"><section>{CONTENT.replace('"/wiki/', '"./')}
<link rel="mw:PageProp/Category" href="./Category:Sieges#Arn"/></section></body></html>"""


def without_scripts(page):
    permanent_link = '<li id="t-permalink"><a href="/w/index.php?title=X&amp;oldid=42">Link</a></li>'
    return re.sub("<script>.*?</script>", "", page).replace("</nav>", f"{permanent_link}</nav>")


def as_mhtml(page):
    headers = 'From: <Saved by Blink>\nMIME-Version: 1.0\nContent-Type: multipart/related; boundary="cut"\n\n'
    part = "--cut\nContent-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    return f"{headers}{part}{quopri.encodestring(without_scripts(page).encode()).decode()}\n--cut--\n"


def test_a_saved_page_gives_facts_and_links(tmp_path):
    [siege] = read_bytes(tmp_path, PAGE, "saved.html")[0].pages
    assert (siege.title, siege.revision) == ("Siege of Arn", (42, SECONDS - 5))
    assert (str(siege.dates), siege.place) == ("3–5 July 1863", "Arn, Vale")
    assert (siege.parents, siege.names, siege.categories) == (("Arn War",), ("Salt Siege",), ("Sieges",))
    assert siege.summary == "The Siege of Arn, or Salt Siege, was a siege in the war."
    assert [(link.target, link.sentence[link.start : link.end], *link[4:]) for link in siege.links] == [
        ("Arn War", "war", "Lead", "", "prose"),
        ("Raid on Årn", "Raid on Årn", "Course", "", "hatnote"),
        ("Sack of Arn", "the sack", "Course", "Assault", "prose"),
        ("First day", "fog", "Course", "Assault", "list"),
    ]
    assert siege.links[2].sentence == "Then (the sack) ended it, says a paper."


SAVINGS = {
    "Parsoid": PARSOID,
    "browser": "<!-- saved from url=(0014)about:internet -->"
    + PAGE.replace('"/w', '"https://en.wikipedia.org/w'),
    "browser, single file": as_mhtml(PAGE),
    "mobile": PAGE.replace("<h2", "</section><h2").replace("</h2>", "</h2><section>"),
    "headings in wrappers": PAGE.replace("<h2", '<div class="mw-heading"><h2').replace(
        "</h2>", "</h2></div>"
    ),
    "before 2017": PAGE.replace(' class="mw-parser-output"', "").replace('"hatnote"', '"rellink"'),
    "without scripts": without_scripts(PAGE),
    "indented by a scraper": re.sub("(</?(?:a|b|p|td|th)(?: [^>]*)?>)", r"\n   \1\n   ", PAGE),
    "links made local": re.sub(r'href="/wiki/([^"#]*)', r'href="\1.html', PAGE),
    "Windows-1252": PAGE.replace("UTF-8", "windows-1252").encode("cp1252"),
    "UTF-16": PAGE.encode("utf-16"),
    "UTF-16, declared": PAGE.replace("UTF-8", "utf-16").encode("utf-16"),
}


@pytest.mark.parametrize("saved", SAVINGS.values(), ids=SAVINGS)
def test_how_a_page_was_saved_changes_nothing(tmp_path, saved):
    assert read_bytes(tmp_path, saved, "index.php") == read_bytes(tmp_path, PAGE, "saved.html")


def test_a_space_inside_a_link_still_parts_words(tmp_path):
    page = PAGE.replace(">fog</a>", ">fog </a>lifted").replace("one: <a", "one:<a").replace(">fog", "> fog")
    [siege] = read_bytes(tmp_path, page, "saved.html")[0].pages
    assert siege.links[-1][1:4] == ("Day one: fog lifted", 9, 12)


@pytest.mark.parametrize(("address", "to_section"), [("/wiki/S", False), ("/wiki/S#Assault", True)])
def test_the_redirect_that_led_to_a_page_is_kept(tmp_path, address, to_section):
    page = skin_html(CONTENT, wgRedirectedFrom="Arn_siege", wgInternalRedirectTargetUrl=address)
    _, redirect = read_bytes(tmp_path, page, "saved.html")[0].pages
    assert redirect == Redirect("Arn siege", "Siege of Arn", Revision(0, SECONDS - 5), to_section)


def test_a_saved_redirect_page(tmp_path):
    page = skin_html('<ul class="redirectText"><li><a href="/wiki/Arn_War#Raid">Arn War</a></li></ul>')
    [redirect] = read_bytes(tmp_path, page, "saved.html")[0].pages
    assert (redirect.target, redirect.to_section) == ("Arn War", True)


def test_a_battle_box_in_a_towns_history_makes_no_event(tmp_path):
    page = skin_html(f"<p><b>Arn</b> is a town on the coast.</p><h2>History</h2>{CONTENT}", "Arn")
    assert [type(page) for page in read_bytes(tmp_path, page, "saved.html")[0].pages] == [OtherPage]


def test_a_talk_page_is_no_article(tmp_path):
    reading, _ = read_bytes(tmp_path, skin_html(CONTENT, wgNamespaceNumber=1), "saved.html")
    assert (reading.pages, reading.non_articles) == ([], 1)


REFUSALS = {
    "English": skin_html(CONTENT, language="fr"),
    "not one of Wikipedia": "<!DOCTYPE html><p>News of the day.</p>",
    "no article": skin_html(CONTENT, wgAction="history"),
    "wikinews": PARSOID.replace("//en.wikipedia.org/wiki/Siege", "//en.wikinews.org/wiki/Siege"),
    "nested": skin_html("<div>" * 500_000),
    "cut short": PAGE[: PAGE.index("Guns came")],
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_refusals_name_their_cause(tmp_path, reason):
    reading, [error] = read_bytes(tmp_path, REFUSALS[reason], "saved.html")
    assert not reading.pages
    assert reason in error
