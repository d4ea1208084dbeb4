"""Each fault ends in one message that names its cause."""

import hashlib
import os
import socket
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from support.pages import article, run

from eventkb import DatabaseError, EventKBError
from eventkb.database import FORMAT_VERSION
from eventkb.server import runtime


def message(result):
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    return line


def test_a_wrong_password(cli, monkeypatch):
    monkeypatch.setenv("NEO4J_PASSWORD", "not the password")
    assert "refused the password" in message(cli("stats"))


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_an_unreachable_server(run_cli, monkeypatch, scheme):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"{scheme}://127.0.0.1:{closed.getsockname()[1]}")
        assert "Cannot reach Neo4j" in message(run_cli("stats"))


@pytest.mark.parametrize("uri", ["localhost", "http://localhost:7474", "bolt://neo4j:secret@localhost"])
def test_an_address_that_is_none(run_cli, monkeypatch, uri):
    monkeypatch.setenv("NEO4J_URI", uri)
    line = message(run_cli("stats"))
    assert "NEO4J_URI must look like" in line
    assert "secret" not in line


def test_a_missing_database(cli, monkeypatch):
    monkeypatch.setenv("NEO4J_DATABASE", "elsewhere")
    assert "elsewhere" in message(cli("stats"))


def test_routing_reaches_the_server(cli, address, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", address.uri.replace("bolt:", "neo4j:"))
    assert cli("db", "reset", "--yes").exit_code == cli("stats").exit_code == 0


def test_a_graph_of_a_newer_format(cli, kb):
    run(kb, "MATCH (format:_Format) SET format.version = $version", version=FORMAT_VERSION + 1)
    try:
        assert "Upgrade eventkb" in message(cli("db", "reset", "--yes"))
    finally:
        run(kb, "MATCH (format:_Format) SET format.version = $version", version=FORMAT_VERSION)


def test_nodes_under_our_own_label_that_we_cannot_account_for(cli, kb):
    run(kb, "MATCH (format:_Format) REMOVE format:_Format SET format:Theirs")
    try:
        assert "no record that eventkb wrote them" in message(cli("db", "reset", "--yes"))
    finally:
        run(kb, "MATCH (format:Theirs) REMOVE format:Theirs SET format:_Format")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_under_the_output(kb, server_environment):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "eventkb.app", "stats"]
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (result.returncode, result.stderr) == (1, "Error: No space left on device\n")


def test_output_is_utf_8_whatever_the_locale(kb, server_environment):
    kb.add_pages([article("Siege of Årn", "Årn War")])
    command = [sys.executable, "-m", "eventkb.app", "tree", "arn war"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "Siege of Årn" in output.decode()


def test_a_missing_java_that_cannot_be_fetched(monkeypatch, tmp_path):
    def offline(name, version):
        raise EventKBError(f"Could not download {name}.")

    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)
    monkeypatch.setattr(runtime, "conda_environment", offline)
    with pytest.raises(DatabaseError, match="needs Java 17 or 21"):
        runtime.java_command()


def test_a_download_that_breaks_off_or_is_altered_resumes(monkeypatch, tmp_path):
    jar = b"the right bytes"
    replies = {"/good.jar": [jar], "/flaky.jar": [jar[:5], jar.upper(), jar]}

    class Mirror(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Length", str(len(jar)))
            self.end_headers()
            self.wfile.write(replies[self.path].pop(0))

    (pins := tmp_path / "pins").write_text(
        "".join(f"{hashlib.sha256(jar).hexdigest()}  {p[1:]}\n" for p in replies)
    )
    monkeypatch.setattr(runtime, "PINNED_JARS", pins)
    monkeypatch.setenv("EVENTKB_CACHE", str(tmp_path))
    with ThreadingHTTPServer(("127.0.0.1", 0), Mirror) as mirror:
        threading.Thread(target=mirror.serve_forever, daemon=True).start()
        monkeypatch.setenv("EVENTKB_MAVEN_URL", f"http://127.0.0.1:{mirror.server_port}")
        with pytest.raises(DatabaseError, match="again to resume"):
            runtime.jar_folder()
        with pytest.raises(DatabaseError, match="SHA-256"):
            runtime.jar_folder()
        assert [path.read_bytes() for path in runtime.jar_folder().glob("*.jar")] == [jar, jar]
        mirror.shutdown()
