"""The life of a local server. The tests share one, in order, since each start takes seconds."""

import json
import socket
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from support.pages import article, event_graph, run

from eventkb import DatabaseError, KnowledgeBase
from eventkb.server.config import Ports, free_ports
from eventkb.server.local import LocalServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = LocalServer(tmp_path_factory.mktemp("hôme with spaces"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("EVENTKB_HOME", str(server.home))
        patch.setenv("EVENTKB_HEAP", "256m")
        yield server
    server.stop()


@pytest.fixture
def kb(server):
    with KnowledgeBase() as kb:
        yield kb


def kill(server):
    process = server.process()
    process.kill()
    psutil.wait_procs([process], timeout=2)


def test_two_first_starts_at_once_share_one_server(server):
    command = [sys.executable, "-m", "eventkb.app", "stats", "--format", "json"]
    with ThreadPoolExecutor() as threads:
        results = list(
            threads.map(lambda _: subprocess.run(command, capture_output=True, text=True), range(2))
        )
    assert [json.loads(result.stdout)[0]["events"] for result in results] == [0, 0]
    assert sum("eventkb db stop" in result.stderr for result in results) == 1


def test_it_listens_on_loopback_only_behind_a_private_password(server, run_cli):
    ports = server.start()
    sockets = [c.laddr for c in server.process().net_connections() if c.status == psutil.CONN_LISTEN]
    assert {(ip.removeprefix("::ffff:"), port) for ip, port in sockets} == {
        ("127.0.0.1", port) for port in ports
    }
    assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
    status = run_cli("db", "status", "--format", "json").stdout
    assert json.loads(status)[0]["running"]
    assert server.password not in status + " ".join(server.process().cmdline())


def test_cypher_reaches_no_file_and_no_url(server, kb):
    (server.neo4j_home / "import" / "rows.csv").write_text("a,b\n")
    with pytest.raises(DatabaseError, match=r"allow_csv_import_from_file_urls|not permitted|Cannot load"):
        run(kb, "LOAD CSV FROM 'file:///rows.csv' AS row RETURN row")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/rows.csv"
        with pytest.raises(DatabaseError, match="blocked"):
            run(kb, "LOAD CSV FROM $url AS row RETURN row", url=url)


def test_reset_of_200000_nodes_fits_a_small_heap(kb):
    run(kb, "CREATE (:Event:_EventKB {title: 'Hub'})")
    run(
        kb,
        """MATCH (hub:Event) UNWIND range(1, 200000) AS number
        CALL (hub) { CREATE (:Mention:_EventKB)-[:LINKS_TO]->(hub) } IN TRANSACTIONS OF 10000 ROWS""",
    )
    kb.reset()
    assert run(kb, "MATCH (node:!_Format) RETURN count(node) AS nodes") == [{"nodes": 0}]


def test_a_killed_server_is_reported_once_and_then_comes_back_whole(server, kb):
    kb.add_pages([article("Arn War")])
    kill(server)
    with pytest.raises(DatabaseError, match="Cannot reach"):
        kb.stats()
    assert kb.event("Arn War").title == "Arn War"


def test_backup_and_restore_round_trip_corrections(server, kb, run_cli, tmp_path):
    kb.add_pages([article("Siege of Arn", "Arn War", links=["Vale War"]), article("Raid on Arn")])
    kb.confirm("Raid on Arn", "Siege of Arn")
    kb.reject("Siege of Arn", "Arn War")
    before, file = event_graph(kb), tmp_path / "my events.zip"
    (model := server.home / "models" / "chains" / "mine.npz").parent.mkdir(parents=True)
    model.write_bytes(b"weights")
    assert run_cli("db", "backup", file).exit_code == 0
    assert "exists already" in run_cli("db", "backup", file).stderr
    model.unlink()
    kb.add_pages([article("Raid on Vale")])

    (damaged := tmp_path / "damaged.zip").write_bytes(file.read_bytes()[:2000])
    assert "nothing was changed" in run_cli("db", "restore", damaged, "--yes").stderr
    assert run_cli("db", "restore", file, stdin="n\n").exit_code == 1
    assert kb.event("Raid on Vale")

    assert run_cli("db", "restore", file, "--yes").exit_code == 0
    assert (event_graph(kb), model.read_bytes()) == (before, b"weights")
    kb.add_pages([article("Vale War")])
    assert kb.stats()["links"] == 1  # what waited came back too


def test_stop(server, run_cli):
    server.start()
    assert "Stopped" in run_cli("db", "stop").stderr
    assert server.process() is None
    assert "No local server" in run_cli("db", "stop").stderr


def test_a_taken_port_is_avoided():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert port not in free_ports(Ports(port, port))
