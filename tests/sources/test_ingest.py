import bz2
import csv
import os
import subprocess
import sys
import tarfile
import threading
from itertools import islice

import pytest
from support.pages import edges, event_graph
from support.sources import (
    TOWN,
    battle,
    dump_xml,
    event_titles,
    multistream_of,
    page_xml,
    redirect_xml,
    war_dump,
)

from eventkb.app.wikipedia import IngestError, ingest_wikipedia
from eventkb.ingest.wikipedia import dump as xml
from eventkb.ingest.wikipedia import files, multistream, parts

SIEGE = page_xml("Siege of Arn", battle("Siege of Arn", "The War"))


@pytest.fixture
def dump(tmp_path):
    path = tmp_path / "dump.xml"
    unreadable = page_xml("Battle of\x9b2J Vale", "")
    talk = page_xml("Talk:Arn", "Hello", namespace=1)
    path.write_bytes(
        dump_xml(SIEGE, redirect_xml("The War", "Arn War"), page_xml("Arn", TOWN), talk, unreadable)
    )
    return path


def test_the_command_ends_with_counts(kb, cli, dump):
    result = cli("ingest", "wikipedia", dump)
    assert result.exit_code == 0
    assert result.stdout == (
        "Pages read: 5. Kept: 2 (events 1, redirects 1)."
        " Skipped: 3 (not events 1, not articles 1, unreadable 1).\n"
    )
    assert "Skipped the page 'Battle of\ufffd2J Vale': it has no text." in result.stderr
    assert edges(kb) == [("Siege of Arn", "Arn War")]


def test_a_finished_file_is_skipped_until_something_changes(kb, dump):
    assert ingest_wikipedia(kb, dump).read == 5
    graph = event_graph(kb)
    again = ingest_wikipedia(kb, str(dump.parent))
    assert (again.read, again.finished_files) == (0, 1)
    assert ingest_wikipedia(kb, [dump], reread=True).read == 5
    assert event_graph(kb) == graph

    assert ingest_wikipedia(kb, dump, all_events=True).events == 2
    dump.write_bytes(dump.read_bytes().replace(b"1863", b"1864"))
    assert ingest_wikipedia(kb, dump).read == 5
    kb.reset()
    assert ingest_wikipedia(kb, dump).read == 5


def test_a_truncated_download_is_stored_reported_and_not_finished(kb, cli, tmp_path):
    whole = dump_xml(SIEGE, page_xml("Raid on Arn", battle("Raid on Arn")))
    cut = whole.index(b"Raid on Arn")
    (tmp_path / "a.xml.bz2").write_bytes(bz2.compress(whole[:cut]) + bz2.compress(whole[cut:])[:-30])
    (tmp_path / "Battle of Vale.wiki").write_text(battle("Battle of Vale"))
    for pages in (2, 1):
        result = cli("ingest", "wikipedia", tmp_path)
        assert (result.exit_code, result.stdout.partition(".")[0]) == (1, f"Pages read: {pages}")
        assert "a.xml.bz2: it is cut short" in result.stderr
    assert event_titles(kb) == {"Siege of Arn", "Battle of Vale"}


@pytest.mark.parametrize(
    ("pack", "stretch", "module", "splitter"),
    [(bytes, 600_000, xml, "split_dump"), (multistream_of, 15_000, multistream, "split_streams")],
    ids=["plain", "multistream"],
)
def test_a_long_dump_resumes_where_it_failed(kb, tmp_path, monkeypatch, pack, stretch, module, splitter):
    (path := tmp_path / "wars.xml").write_bytes(pack(war_dump(0, 200)))
    ingest_wikipedia(kb, path)
    clean = event_graph(kb)
    kb.reset()
    for owner in (files, parts):
        monkeypatch.setattr(owner, "STRETCH_BYTES", stretch)
    monkeypatch.setattr(multistream, "RUN_BYTES", 7_000)
    monkeypatch.setattr(xml, "CHUNK_BYTES", 100_000)
    split = getattr(module, splitter)

    def failing(*arguments):
        yield from islice(split(*arguments), 4)
        raise OSError("The disk went away")

    with monkeypatch.context() as patch, pytest.raises(IngestError, match="went away"):
        patch.setattr(module, splitter, failing)
        ingest_wikipedia(kb, path)
    assert 0 < ingest_wikipedia(kb, path).read < 500
    assert event_graph(kb) == clean


def test_a_dump_with_a_damaged_stream_is_never_finished(kb, tmp_path):
    packed = bytearray(multistream_of(war_dump(0, 20)))
    packed[len(packed) // 2] ^= 1
    (path := tmp_path / "wars.xml.bz2").write_bytes(packed)
    for _ in range(2):
        with pytest.raises(IngestError, match="damaged") as raised:
            ingest_wikipedia(kb, path)
        assert (len(raised.value.problems), raised.value.counts.finished_files) == (1, 0)


def test_a_file_that_is_passed_over_is_named_once(kb, tmp_path, caplog):
    (path := tmp_path / "words.xml").write_bytes(dump_xml(SIEGE, site="en.wiktionary.org"))
    assert [ingest_wikipedia(kb, path).non_articles for _ in range(2)] == [1, 0]
    assert caplog.text.count("en.wiktionary.org") == 1


def test_the_driver_is_loaded_last_and_without_numpy():
    script = (
        "import sys; from eventkb import KnowledgeBase; from eventkb.app import __main__, wikipedia\n"
        "early = 'neo4j' in sys.modules\n"
        "__main__.keep_arrays_from_driver(); import neo4j; print(early, 'numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False False\n"


def test_a_stray_file_is_an_error_only_if_named_or_alone(kb, dump, tmp_path, caplog):
    stray = tmp_path / "more" / "notes.txt"
    stray.parent.mkdir()
    stray.write_text("Buy salt.")
    assert ingest_wikipedia(kb, tmp_path).events == 1
    assert "notes.txt" in caplog.text
    for paths in ([tmp_path, stray], [stray.parent]):
        with pytest.raises(IngestError, match="MediaWiki content"):
            ingest_wikipedia(kb, paths)


@pytest.mark.parametrize("pack", [bytes, bz2.compress])
def test_a_pipe_is_read(kb, tmp_path, pack):
    os.mkfifo(pipe := tmp_path / "pipe")
    for _ in range(2):
        threading.Thread(target=pipe.write_bytes, args=[pack(dump_xml(SIEGE))], daemon=True).start()
        assert ingest_wikipedia(kb, pipe).events == 1


@pytest.mark.parametrize("arguments", [[], ["a.xml", "--title", "Arn"], ["a.xml", "--depth", "1"]])
def test_files_and_crawls_do_not_mix(run_cli, arguments):
    result = run_cli("ingest", "wikipedia", *arguments)
    assert (result.exit_code, "--title" in result.stderr) == (2, True)


def test_a_script_needs_no_main_guard_and_loads_no_nlp(kb, server_environment, tmp_path):
    (tmp_path / "wars.xml").write_bytes(war_dump(0, 500))
    (script := tmp_path / "script.py").write_text(
        "import sys, eventkb\n"
        "from eventkb.app.wikipedia import ingest_wikipedia\n"
        "counts = ingest_wikipedia(eventkb.KnowledgeBase(), 'wars.xml', workers=2)\n"
        "print(counts.events, {'spacy', 'sklearn'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, script], cwd=tmp_path, text=True) == "500 set()\n"


def test_real_articles_give_the_reference_pairs(kb, shared_data, tmp_path):
    folder = shared_data / "wikipedia"
    with tarfile.open(folder / "html.tar.xz") as archive:
        archive.extractall(tmp_path, filter="data")
    ingest_wikipedia(kb, [folder / "events.xml.bz2", tmp_path / "events-html"])
    with (folder / "pairs.tsv").open(encoding="utf-8") as file:
        pairs = [row for row in csv.DictReader(file, delimiter="\t") if row["set"] == "seri"]
    titles = {pair[end] for pair in pairs for end in "ab"}
    assert len(titles & event_titles(kb)) >= 0.95 * len(titles)

    linked = {frozenset((row["a"], row["b"])) for row in kb.db.stream("candidates", titles=None)}
    labels = {}
    for row in kb.db.stream("closure"):
        labels |= {(row["child"], row["ancestor"]): "sub", (row["ancestor"], row["child"]): "sup"}
    right = [
        frozenset(ends := (pair["a"], pair["b"])) in linked and labels.get(ends, "none") == pair["label"]
        for pair in pairs
    ]
    assert sum(right) >= 0.95 * len(pairs)
