import gzip
import json
import os
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sources import (
    SECONDS,
    TIME,
    battle,
    dump_xml,
    page_xml,
    read_bytes,
    read_files,
    redirect_xml,
    skin_html,
)

from eventkb.errors import InputError
from eventkb.ingest.wikipedia.wikitext import read_wikitext
from eventkb.pages import Redirect, Revision

TITLE = "Siege of Årn"
TEXT = battle(TITLE, links=["Raid on Arn"], date="3–5 July 1863")
SIEGE = read_wikitext(TITLE, TEXT, Revision(7, SECONDS))
VERSION = {"revid": 7, "timestamp": TIME}


def query(*revisions):
    return {"query": {"pages": [{"ns": 0, "title": TITLE, "revisions": revisions}]}}


V2 = query(VERSION | {"slots": {"main": {"content": TEXT}}})
WITHOUT_TEXT = {"continue": {"rvcontinue": "7"}} | query()
REPLIES = {
    "version 2": json.dumps(V2),
    "version 2 without slots": json.dumps(query(VERSION | {"content": TEXT}), indent=2),
    "version 1": json.dumps({"query": {"pages": {"5": query(VERSION | {"*": TEXT})["query"]["pages"][0]}}}),
    "version 1 with slots": json.dumps(query(VERSION | {"slots": {"main": {"*": TEXT}}})),
    "history": json.dumps(query(VERSION | {"*": TEXT}, {"revid": 6, "*": "Older."})),
    "array, text in a later reply": json.dumps([WITHOUT_TEXT, V2]),
    "lines, text in a later reply": f"{json.dumps(WITHOUT_TEXT)}\n\n{json.dumps(V2)}\n",
    "REST": json.dumps({"title": TITLE, "latest": {"id": 7, "timestamp": TIME}, "source": TEXT}),
}


@pytest.mark.parametrize("reply", REPLIES.values(), ids=REPLIES)
def test_api_replies(tmp_path, reply):
    reading, errors = read_bytes(tmp_path, reply, "reply.json")
    assert (reading.pages, errors) == ([SIEGE], [])


@pytest.mark.parametrize("content", [{"wikitext": {"*": TEXT}}, {"text": "<p>It was a siege in 1863.</p>"}])
def test_parse_replies(tmp_path, content):
    redirects = [{"from": "Arn assault", "to": TITLE, "tofragment": "Assault"}]
    reply = {"parse": {"title": TITLE, "revid": 7, "redirects": redirects} | content}
    siege, redirect = read_bytes(tmp_path, json.dumps(reply), "reply.json")[0].pages
    assert (siege.title, siege.revision.id, siege.dates.start.year) == (TITLE, 7, 1863)
    assert redirect == Redirect("Arn assault", TITLE, redirect.revision, to_section=True)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("Siege of Årn.wiki", TEXT.encode()),
        ("Siege_of_%C3%85rn.txt", TEXT.encode("utf-8-sig")),
        ("siege_of_Årn", TEXT.replace("\n", "\r\n").encode("cp1252")),
        ("Siege of A\u030arn.WIKITEXT", TEXT.replace("\n", "\r").encode("utf-16")),
        ("Siege of Årn.mediawiki.gz", gzip.compress(TEXT.encode())),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wikitext_file_takes_its_title_from_its_name(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    os.utime(tmp_path / name, (99, 99))
    assert read_files(tmp_path)[0].pages == [read_wikitext(TITLE, TEXT, Revision(0, 99))]


@pytest.mark.parametrize(
    ("name", "data", "reason"),
    [
        ("empty.xml", b"", "empty"),
        ("notes.txt", b"Buy salt.", "no MediaWiki content"),
        ("feed.xml", b"<rss><title>[[Arn]]</title></rss>", "no MediaWiki content"),
        ("photo", b"\x89PNG\r\n\x1a\n\0\0", "no MediaWiki content"),
        ("history.7z", b"7z\xbc\xaf\x27\x1c", "Unpack it"),
        ("odd.xml", b'<?xml version="1.0" encoding="zlib"?><mediawiki>', "encoding"),
        ("news.json", b'{"title": "Storm"}', "no reply of the MediaWiki API"),
        ("cut.json", json.dumps(V2)[:-20], "cut short"),
        ("links.json", json.dumps(WITHOUT_TEXT), "rvprop"),
        ("error.json", json.dumps({"error": {"code": "maxlag", "info": "Lagged"}}), "Lagged"),
        ("german.json", json.dumps(V2).replace('"ns"', '"pagelanguage": "de", "ns"'), "English"),
    ],
    ids=lambda value: value if "." in str(value)[-5:] else "",
)
def test_refusals_name_their_cause(tmp_path, name, data, reason):
    reading, [error] = read_bytes(tmp_path, data, name)
    assert not reading.pages
    assert reason in error


def test_a_folder_is_read_in_depth_without_what_browsers_leave(tmp_path):
    for name in ("a/b/Arn.html", "a/b/Arn_files/frame.html", "a/.git/Arn.html", "a/logo.png"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(skin_html("<p>A town.</p>", "Arn"))
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    reading, errors = read_files(tmp_path, tmp_path / "a" / "b" / "Arn.html")
    assert ([page.title for page in reading.pages], errors) == (["Arn"], [])


@pytest.mark.parametrize(("name", "message"), [("absent", "no file or folder"), ("", "holds no files")])
def test_a_path_without_files_is_refused(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        read_files(tmp_path / name)


DUMP = dump_xml(page_xml(TITLE, TEXT), redirect_xml("Arn siege", TITLE))
HTML = skin_html(
    '<table class="infobox"><tr><th>Date</th><td>1863</td></tr></table>'
    '<p>The <b>siege</b> was a battle in <a href="/wiki/Arn_War">the war</a>.</p><h2>End</h2>'
)
SPLICES = st.binary(max_size=4) | st.sampled_from(
    [
        b"<page>",
        b"</page>",
        b"<revision>",
        b"<a>",
        b"<p>",
        b"&#0;",
        b"&#xD800;",
        b"\\ud800",
        b'"',
        b"[",
        b"9" * 30,
    ]
    + [f"&#x{mark:x};".encode() for mark in range(0xFDD0, 0xFDD4)]
)


@pytest.mark.parametrize(
    "source",
    [DUMP, gzip.compress(DUMP, mtime=0), HTML.encode(), json.dumps(V2).encode()],
    ids=["xml", "gz", "html", "api"],
)
@given(edits=st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), SPLICES), min_size=1, max_size=4))
def test_damaged_files_give_sound_pages_or_a_message(tmp_path, source, edits):
    data = bytearray(source)
    for place, length, splice in edits:
        start = int(place * len(data))
        data[start : start + length] = splice
    reading, errors = read_bytes(tmp_path, bytes(data), "damaged")
    assert not [error for error in errors if re.match(r"\w+Error: ", error)]
    for page in reading.pages:
        assert page.title.encode() and 0 <= page.revision.id < 2**63
        assert all(0 <= link.start < link.end <= len(link.sentence) for link in getattr(page, "links", ()))
