"""Whatever happens to an ingest, the next run ends with the graph of one clean run."""

import bz2
import gzip
import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest
from support.pages import event_graph
from support.sources import dump_xml, event_titles, page_xml, war_dump

from eventkb import KnowledgeBase
from eventkb.app.wikipedia import ingest_wikipedia
from eventkb.ingest.wikipedia.files import find_files
from eventkb.server.local import LocalServer
from eventkb.store import pages

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="uses pipes, signals and limits as Linux has them"
)

COMMAND = [sys.executable, "-m", "eventkb.app", "ingest", "wikipedia"]
FIRST, SECOND = war_dump(0, 300), war_dump(300, 300)
# Enough pages to fill every queue between the file and the database, and none that the graph keeps.
FILLER = dump_xml(*[page_xml("Talk:Arn", "Hello. " * 10_000, namespace=1)] * 600)


@pytest.fixture
def files(tmp_path):
    (tmp_path / "1.xml").write_bytes(FIRST)
    (tmp_path / "2.xml").write_bytes(SECOND)
    return [tmp_path / "1.xml", tmp_path / "2.xml"]


@pytest.fixture(scope="module")
def clean_graph(session_kb, tmp_path_factory):
    (path := tmp_path_factory.mktemp("clean") / "both.xml").write_bytes(FIRST + SECOND)
    session_kb.reset()
    ingest_wikipedia(session_kb, path, workers=1)
    return event_graph(session_kb)


def start(*arguments, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    return psutil.Popen([*COMMAND, *arguments], start_new_session=True, **pipes, **options)


def environment_of(home):
    return {k: v for k, v in os.environ.items() if not k.startswith("NEO4J_")} | {"EVENTKB_HOME": home}


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def start_and_hold(kb, first_file, **options):
    """An ingest that has finished one file and is in the middle of the next, which it reads from a pipe."""
    process = start(first_file, "/dev/stdin", "--workers", "2", **options)
    process.stdin.write(SECOND[: len(SECOND) // 2].rpartition(b"<page>")[0] + FILLER)
    process.stdin.flush()
    wait_until(lambda: kb.finished([find_files([first_file])[0].fingerprint]))
    return process


def test_kill_9(clean_graph, kb, server_environment, files):
    process = start_and_hold(kb, files[0])
    workers = process.children()
    process.kill()
    process.communicate()
    assert len(workers) == 2
    wait_until(lambda: all(map(is_gone, workers)))
    assert ingest_wikipedia(kb, files).finished_files == 1
    assert event_graph(kb) == clean_graph


def test_ctrl_c(clean_graph, kb, server_environment, files):
    process = start_and_hold(kb, files[0], preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    os.killpg(process.pid, signal.SIGINT)
    _, errors = process.communicate()
    assert process.returncode == 130
    assert [line.partition(".")[0] for line in errors.decode().splitlines()[1:]] == ["Interrupted"]
    ingest_wikipedia(kb, files)
    assert event_graph(kb) == clean_graph


def test_a_killed_worker(clean_graph, kb, server_environment, files):
    process = start_and_hold(kb, files[0])
    process.children()[0].kill()
    _, errors = process.communicate(FILLER)
    assert (process.returncode, b"worker process was killed" in errors, b"Traceback" in errors) == (
        1,
        True,
        False,
    )
    ingest_wikipedia(kb, files)
    assert event_graph(kb) == clean_graph


def test_a_run_that_ended_before_its_last_links_is_completed(clean_graph, kb, files, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(pages, "_relink_stale", lambda tx: False)
        ingest_wikipedia(kb, files)
    assert event_graph(kb) != clean_graph
    assert ingest_wikipedia(kb, files).finished_files == 2
    assert event_graph(kb) == clean_graph


def test_two_ingests_at_once(clean_graph, kb, server_environment, files):
    processes = [start(*files), start(*reversed(files))]
    assert [process.communicate()[1].count(b"Error") for process in processes] == [0, 0]
    assert event_graph(kb) == clean_graph


def test_kill_9_of_the_server(clean_graph, files, tmp_path):
    home = tmp_path / "home"
    try:
        with KnowledgeBase(home) as kb:
            process = start_and_hold(kb, files[0], env=environment_of(home))
        LocalServer(home).process().kill()
        _, errors = process.communicate()
        assert (process.returncode, b"Cannot reach Neo4j" in errors, b"Traceback" in errors) == (
            1,
            True,
            False,
        )
        with KnowledgeBase(home) as kb:
            assert ingest_wikipedia(kb, files).finished_files == 1
            assert event_graph(kb) == clean_graph
    finally:
        LocalServer(home).stop()


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "disk").mkdir()
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=300m", "tmpfs", disk]).returncode:
        pytest.skip("needs the right to mount a small disk")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def test_a_full_disk_under_the_server(clean_graph, files, small_disk):
    home, ballast = small_disk / "home", small_disk / "ballast"
    try:
        with KnowledgeBase(home) as kb:
            ingest_wikipedia(kb, files[0])
        ballast.write_bytes(bytes(shutil.disk_usage(small_disk).free))
        for _ in ("while it runs", "when it would start"):
            process = start(*files, env=environment_of(home))
            _, errors = process.communicate(timeout=60)
            assert (process.returncode, errors.count(b"Error"), b"is full" in errors) == (1, 1, True), errors
        ballast.unlink()
        with KnowledgeBase(home) as kb:
            assert ingest_wikipedia(kb, files).finished_files == 1
            assert event_graph(kb) == clean_graph
    finally:
        LocalServer(home).kill()


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as local:
        yield local


def test_dask_gives_the_same_graph_though_a_worker_is_killed(
    clean_graph, kb, server_environment, files, cluster
):
    process = start(files[0], "/dev/stdin", "--scheduler", cluster.scheduler_address)
    process.stdin.write(FILLER + SECOND[:-100_000])
    process.stdin.flush()
    wait_until(lambda: any(worker.has_what for worker in cluster.scheduler.workers.values()))
    busiest = max(cluster.scheduler.workers.values(), key=lambda worker: len(worker.has_what))
    os.kill(busiest.pid, signal.SIGKILL)
    _, errors = process.communicate(SECOND[-100_000:])
    assert process.returncode == 0, errors
    assert event_graph(kb) == clean_graph


LAUGHS = "".join(f'<!ENTITY a{n} "{f"&a{n - 1};" * 10}">' for n in range(1, 10))
OPENING = FIRST[: FIRST.index(b"{{Infobox")]
BOMBS = {
    "entities": lambda: f'<!DOCTYPE mediawiki [<!ENTITY a0 "ha">{LAUGHS}]>'.encode() + OPENING + b"&a9;",
    "over the limit of 32 MB": lambda: bz2.compress(OPENING) + bz2.compress(b"a" * 2**24) * 60_000,
    "over the limit of 64 MB": lambda: b"<html>" + b" " * 2**26,
    "500 times": lambda: gzip.compress(b"<html>") + gzip.compress(b" " * 2**24) * 500,
    "times its size": lambda: (
        bz2.compress(FILLER[: 2**22].rpartition(b"<page>")[0])
        + bz2.compress(page_xml("Talk:Arn", " " * 2**22, namespace=1).encode()) * 10_000
    ),
    "which no dump does": lambda: (
        bz2.compress(FIRST.partition(b"<page>")[0])
        + bz2.compress(page_xml("Talk:Arn", " " * 2**22, namespace=1).encode()) * 100_000
    ),
}


@pytest.mark.parametrize("message", BOMBS)
def test_bombs_are_refused_in_little_memory_and_time(kb, server_environment, tmp_path, message):
    (tmp_path / "bomb").write_bytes(BOMBS[message]())
    process = start(tmp_path / "bomb", "--workers", "1")
    process.rlimit(psutil.RLIMIT_DATA, (2**30, 2**30))
    process.rlimit(psutil.RLIMIT_CPU, (20, 20))
    _, errors = process.communicate()
    assert (process.returncode, message in errors.decode(), event_titles(kb)) == (1, True, set())
