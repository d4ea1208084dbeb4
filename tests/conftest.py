"""One real Neo4j for the whole run, never a user's: a container if Docker answers, else a local server."""

import io
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from eventkb import Address, KnowledgeBase
from eventkb.app.__main__ import keep_arrays_from_driver
from eventkb.app.cli.main import main
from eventkb.connection import address_of
from eventkb.server.local import LocalServer
from eventkb.server.runtime import NEO4J_VERSION

keep_arrays_from_driver()  # as in the command, where a numpy value among the parameters would fail

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

SERVER_VARIABLES = ("NEO4J_URI", "NEO4J_USERNAME", "NEO4J_PASSWORD", "NEO4J_DATABASE")


def docker_answers():
    import docker

    try:
        return docker.from_env(timeout=5).ping()
    except docker.errors.DockerException:
        return False


@pytest.fixture(scope="session", autouse=True)
def _away_from_the_users_data(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        for name in SERVER_VARIABLES:
            patch.delenv(name, raising=False)
        home = tmp_path_factory.mktemp("default-home")
        patch.setenv("EVENTKB_HOME", str(home))
        yield
    LocalServer(home).stop()


@pytest.fixture(scope="session")
def local_server(tmp_path_factory):
    """A running local server. With EVENTKB_TEST_HOME it is kept, which saves the next run its start."""
    kept = os.environ.get("EVENTKB_TEST_HOME")
    server = LocalServer(Path(kept).resolve() if kept else tmp_path_factory.mktemp("home"))
    server.start()
    yield server
    if not kept:
        server.stop()


@pytest.fixture(scope="session")
def address(request):
    """The test database."""
    if not docker_answers():
        yield address_of(request.getfixturevalue("local_server"))
        return
    from testcontainers.neo4j import Neo4jContainer

    with Neo4jContainer(f"neo4j:{NEO4J_VERSION}-community") as container:
        yield Address(uri=container.get_connection_url(), password=container.password, database="neo4j")


@pytest.fixture(scope="session")
def session_kb(address):
    """The test database as it is, for fixtures that fill it once for a module."""
    with KnowledgeBase(address=address) as kb:
        yield kb


@pytest.fixture
def kb(session_kb):
    """An empty knowledge base."""
    with session_kb.db.session("WRITE") as session:
        session.run("MATCH (node:!_Format) CALL (node) { DETACH DELETE node } IN TRANSACTIONS").consume()
    return session_kb


@pytest.fixture
def server_environment(address, monkeypatch):
    """Points the command line, in this process and in its children, at the test database."""
    values = address.uri, address.username, address.password, address.database
    for name, value in zip(SERVER_VARIABLES, values, strict=True):
        monkeypatch.setenv(name, value)


class Result(NamedTuple):
    exit_code: int
    stdout: str
    stderr: str


@pytest.fixture
def run_cli(monkeypatch):
    """Runs the command line in this process, on whatever server the environment selects."""

    def run(*arguments, stdin=None):
        data = stdin.encode() if isinstance(stdin, str) else stdin or b""
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as exit:
            main([str(argument) for argument in arguments])
        return Result(exit.value.code or 0, out.buffer.getvalue().decode(), err.buffer.getvalue().decode())

    return run


@pytest.fixture
def cli(kb, server_environment, run_cli):
    """Runs the command line on the empty knowledge base `kb`."""
    return run_cli


@pytest.fixture(scope="session")
def shared_data():
    """The folder of real corpora, which the project does not hold."""
    folder = Path(os.environ.get("EVENTKB_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not folder.is_dir():
        pytest.skip("the real corpora are absent; set EVENTKB_DATA to their folder")
    return folder
