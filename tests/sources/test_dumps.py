import bz2
import gzip
import random
import re
import xml.etree.ElementTree as ElementTree
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.sources import (
    SECONDS,
    TOWN,
    battle,
    dump_xml,
    multistream_of,
    page_xml,
    read_bytes,
    read_files,
    redirect_xml,
    revision_xml,
)

from eventkb.ingest.wikipedia import dump, multistream
from eventkb.pages import Article, OtherPage, Redirect, Revision

SIEGE = battle("Siege of Årn", links=["Raid on Arn"])


def sample(schema=11):
    return dump_xml(
        page_xml("Siege of Årn", SIEGE, 7, schema=schema),
        page_xml("Arn & Vale", TOWN, 8, schema=schema),
        redirect_xml("Arn siege", "Siege of Årn", 9, schema=schema),
        redirect_xml("Storming of Arn", "Siege of Årn#Assault", 10, schema=schema),
        page_xml("Talk:Siege of Årn", SIEGE, 11, schema=schema, namespace=1),
        schema=schema,
    )


def numbered_battles(count):
    noise = random.Random(0)
    return [
        page_xml(f"Battle {n}", battle(f"Battle {n}") + noise.randbytes(2000).hex()) for n in range(count)
    ]


@pytest.mark.parametrize("schema", range(3, 12))
def test_every_schema_gives_the_same_pages(tmp_path, schema):
    reading, errors = read_bytes(tmp_path, sample(schema))
    siege, *others = reading.pages
    assert (siege.title, siege.revision, siege.parents) == ("Siege of Årn", (7, SECONDS), ("Arn War",))
    assert "salt & tolls" in siege.summary
    assert siege == read_bytes(tmp_path, sample())[0].pages[0]
    assert others == [
        OtherPage("Arn & Vale", Revision(8, SECONDS)),
        Redirect("Arn siege", "Siege of Årn", Revision(9, SECONDS)),
        Redirect("Storming of Arn", "Siege of Årn", Revision(10, SECONDS), to_section=True),
    ]
    assert (reading.non_articles, errors) == (1, [])


def in_streams(data, compress):
    return b"".join(compress(data[start : start + 500]) for start in range(0, len(data), 500))


SPELLINGS = {
    "bzip2": bz2.compress,
    "gzip": gzip.compress,
    "bzip2 streams": lambda data: in_streams(data, bz2.compress),
    "multistream": lambda data: multistream_of(data, 2),
    "header, then one stream": lambda data: b"".join(
        map(bz2.compress, re.split(rb"(?=<page>)", data, maxsplit=1))
    ),
    "two multistream shards": lambda data: (
        multistream_of(dump_xml(page_xml("Siege of Årn", SIEGE, 7)))
        + multistream_of(re.sub(rb"(?s)<page>.*?</page>", b"", data, count=1), 1)
    ),
    "gzip members": lambda data: in_streams(data, gzip.compress),
    "byte order mark": lambda data: b"\xef\xbb\xbf" + data,
    "UTF-16": lambda data: data.decode().encode("utf-16"),
    "Latin-1": lambda data: b"<?xml version='1.0' encoding='ISO-8859-1'?>" + data.decode().encode("latin-1"),
    "CRLF": lambda data: data.replace(b"\n", b"\r\n"),
    "comment first": lambda data: b'<?xml version="1.0"?>\n<!-- mine -->\n' + data,
    "slice without a root": lambda data: data[data.index(b"<page>") : data.index(b"</mediawiki>")],
    "written back by a script": lambda data: ElementTree.tostring(ElementTree.fromstring(data)),
    "CDATA": lambda data: data.replace(b"{{Infobox mil", b"<![CDATA[{{Infobox]]> mil"),
}


@pytest.mark.parametrize("respell", SPELLINGS.values(), ids=SPELLINGS)
def test_packing_and_encoding_change_nothing(tmp_path, respell):
    assert read_bytes(tmp_path, respell(sample()), "no suffix") == read_bytes(tmp_path, sample())


@pytest.mark.parametrize("repeats", [1, 4000], ids=["short", "longer than a chunk"])
def test_a_history_gives_its_newest_revision(tmp_path, monkeypatch, repeats):
    monkeypatch.setattr(dump, "CHUNK_BYTES", 2**16)
    monkeypatch.setattr(dump, "MAX_PAGE_BYTES", 2**19)
    old = revision_xml(battle("Siege of Arn", "Old War"), 3) * repeats
    history = old + revision_xml(battle("Siege of Arn", "New War"), 9) + old
    data = dump_xml(page_xml("Siege of Arn", TOWN, 4, history=history), page_xml("Arn", TOWN))
    reading, errors = read_bytes(tmp_path, data)
    assert [(page.title, page.revision.id) for page in reading.pages] == [("Arn", 1), ("Siege of Arn", 9)]
    assert (reading.pages[1].parents, errors) == (("New War",), [])


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: bz2.compress(data, 1), multistream_of])
def test_a_truncated_download_keeps_what_was_read(tmp_path, pack):
    packed = pack(dump_xml(*numbered_battles(100)))
    reading, [error] = read_bytes(tmp_path, packed[: len(packed) * 3 // 4])
    assert "cut short" in error
    assert 60 <= len(reading.pages) <= 75
    assert [page.title for page in reading.pages] == [f"Battle {n}" for n in range(len(reading.pages))]


@pytest.mark.parametrize("is_multistream", [False, True])
def test_a_dump_cut_between_two_pages_is_noticed(tmp_path, is_multistream):
    footer = b"</mediawiki>\n"
    streams = multistream_of(sample(), 2).removesuffix(bz2.compress(footer))
    reading, [error] = read_bytes(
        tmp_path, streams if is_multistream else bz2.compress(sample().removesuffix(footer))
    )
    assert (len(reading.pages), error) == (4, "it is cut short. Download it again")


def test_a_damaged_stream_gives_no_wrong_pages(tmp_path):
    data = dump_xml(*numbered_battles(4))
    cut = data.index(b"<page>", len(data) // 3)
    damaged = bytearray(bz2.compress(data[cut:]))
    damaged[-200] ^= 1
    reading, [error] = read_bytes(tmp_path, bz2.compress(data[:cut]) + damaged)
    assert [page.title for page in reading.pages] == ["Battle 0", "Battle 1"]
    assert "damaged" in error


PACKED = multistream_of(dump_xml(*(page_xml(f"Town {n}", TOWN) for n in range(6))), 2)
STREAM_STARTS = [found.start() for found in re.finditer(b"BZh9", PACKED)]


@given(
    st.integers(0, len(PACKED) - 1) | st.sampled_from(STREAM_STARTS), st.integers(0, 7), st.integers(1, 2000)
)
def test_no_flipped_bit_loses_a_page_unnoticed(tmp_path, position, bit, run_bytes):
    damaged = bytearray(PACKED)
    damaged[position] ^= 1 << bit
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(multistream, "RUN_BYTES", run_bytes)
        reading, errors = read_bytes(tmp_path, damaged)
    whole = read_bytes(tmp_path, PACKED)[0].pages
    assert len(whole) == 6
    assert set(reading.pages) <= set(whole)
    assert errors or reading.pages == whole


def test_streams_that_split_pages_are_refused_with_the_remedy(tmp_path):
    header, body = re.split(rb"(?=<page>)", sample(), maxsplit=1)
    reading, [error] = read_bytes(tmp_path, bz2.compress(header) + in_streams(body, bz2.compress))
    assert (reading.pages, error.endswith("Unpack it first")) == ([], True)


@pytest.mark.parametrize(
    ("broken", "reason"),
    [
        (page_xml("Battle of Vale", SIEGE).replace("&amp;", "&"), "not well formed"),
        (page_xml("Battle of Vale", SIEGE).replace("</page>", ""), "not well formed"),
        (page_xml("Battle of Vale", SIEGE, "x"), "ValueError"),
        (page_xml("Battle of Vale", SIEGE, 2**70), "revision id"),
        (page_xml("Battle of Vale", SIEGE + "x" * 5_000_000), "longer than"),
        (page_xml("Battle of Vale", SIEGE).replace("&amp;", "<a>" * 9999 + "</a>" * 9999), "depth"),
        (page_xml("Battle of Vale", "").replace('"></text>', '" />'), "no text"),
        (page_xml("Battle of Vale", ""), "no text"),
    ],
    ids=lambda value: value[:20].strip(),
)
def test_an_unreadable_page_is_named_and_skipped(tmp_path, broken, reason):
    reading, errors = read_bytes(
        tmp_path, dump_xml(page_xml("Arn", TOWN), broken, page_xml("Siege of Arn", SIEGE))
    )
    assert (sorted(page.title for page in reading.pages), errors) == (["Arn", "Siege of Arn"], [])
    [unreadable] = reading.unreadable
    assert unreadable.title == "Battle of Vale"
    assert reason in unreadable.reason


def test_all_events_vouches_for_articles_only(tmp_path):
    reading, _ = read_bytes(tmp_path, sample(), all_events=True)
    assert [type(page) for page in reading.pages] == [Article, Article, Redirect, Redirect]


def test_another_language_is_refused(tmp_path):
    reading, [error] = read_bytes(tmp_path, dump_xml(page_xml("Schlacht", SIEGE), language="de"))
    assert not reading.pages
    assert "'de'" in error and "English" in error


@pytest.mark.parametrize("site", ["en.wiktionary.org", "simple.wikipedia.org"])
@pytest.mark.parametrize("pack", [bytes, multistream_of])
def test_a_sister_wiki_cannot_overwrite_articles(tmp_path, site, pack):
    reading, errors = read_bytes(tmp_path, pack(dump_xml(page_xml("Arn War", TOWN), site=site)))
    assert (reading.pages, reading.non_articles, errors) == ([], 1, [])


def test_entities_are_never_expanded(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("hidden")
    declaration = f'<!DOCTYPE mediawiki [<!ENTITY leak SYSTEM "{secret.as_uri()}">]>'.encode()
    reading, [error] = read_bytes(tmp_path, declaration + sample().replace(b"salt", b"&leak;"))
    assert not reading.pages
    assert "entities" in error


@given(st.lists(st.integers(0, len(sample())), max_size=6))
def test_block_boundaries_change_nothing(cuts):
    data = sample()
    edges = [100, *sorted(max(cut, 100) for cut in cuts), len(data)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(dump, "CHUNK_BYTES", 1)
        runs = list(dump.split_dump(data[:100], (data[a:b] for a, b in pairwise(edges))))
    assert [page for run in runs for page in dump.read_pages(run)] == list(dump.read_pages(data))


TEXTS = st.lists(
    st.sampled_from(
        [SIEGE, TOWN, "#REDIRECT [[Arn#Raid]]", "#redirect[[Arn]]", "<page>", "&", "\n", " ", "é"]
    ),
    min_size=1,
).map("".join)


@given(st.sampled_from(["Siege of Arn", "Arn & 'Vale'", "1863 Arn riots"]), TEXTS)
def test_the_shortcut_agrees_with_the_xml_parser(title, text):
    usual = page_xml(title, text).encode()
    assert list(dump.read_pages(usual)) == list(dump.read_pages(usual.replace(b"<ns>", b"<!-- --><ns>")))


@pytest.mark.parametrize(
    ("name", "pages"),
    [
        ("enwiki-2016-pages-articles-shortened.xml.bz2", 206),
        ("enwiki-2021-dbpedia-minidump.xml.bz2", 27),
        ("enwiktionary-20150224-pages-articles-multistream.xml.bz2", 300),
        ("enwiktionary-20150224-pages-articles-multistream-index.txt.bz2", 0),
        ("history-pear-old-schema.xml", 1),
        ("special-export-2022.xml", 10),
        ("api-v1-revisions.json", 50),
        ("api-v2-wikitext.json", 1),
    ],
)
def test_real_samples_are_read_whole(shared_data, name, pages):
    reading, errors = read_files(shared_data / "wikipedia" / "formats" / name)
    assert (len(reading.pages) + reading.non_articles, reading.unreadable, errors) == (pages, [], [])
