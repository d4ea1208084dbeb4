"""Backups of a local database, in Neo4j's own dump format. Community can only make them offline."""

import shutil
import tempfile
from pathlib import Path

from eventkb.errors import DatabaseError, InputError
from eventkb.progress import step
from eventkb.server.local import LocalServer

_DATABASE = "neo4j"
_STAGED = "restoring"
_PARTS = ("databases", "transactions")


def back_up(server: LocalServer, file: Path) -> None:
    """Write the whole database to a new file, which appears whole or not at all."""
    if file.exists():
        raise InputError(f"{file} exists already. Choose a new name.")
    if not file.absolute().parent.is_dir():
        raise InputError(f"The folder {file.parent} does not exist.")
    if not (server.neo4j_home / "data" / "databases" / _DATABASE).exists():
        raise InputError(f"{server.home} holds no knowledge base yet.")
    if server.crashed():
        server.start()  # only the server can recover its store
    with tempfile.TemporaryDirectory(dir=file.absolute().parent) as folder:
        with server.offline(), step("Writing the backup"):
            server.admin("database", "dump", _DATABASE, f"--to-path={folder}")
        Path(folder, f"{_DATABASE}.dump").replace(file)


def restore(server: LocalServer, file: Path) -> None:
    """Replace the database with a backup. It is unpacked aside first, so a damaged file costs nothing."""
    data = server.neo4j_home / "data"
    try:
        with file.open("rb") as dump, step("Reading the backup"):
            server.admin("database", "load", _STAGED, "--from-stdin", "--overwrite-destination", stdin=dump)
    except DatabaseError as error:
        for part in _PARTS:
            shutil.rmtree(data / part / _STAGED, ignore_errors=True)
        raise InputError(f"{file} cannot be restored, and nothing was changed. {error}") from error
    with server.offline():
        for part in _PARTS:
            (data / part / _STAGED).mkdir(parents=True, exist_ok=True)
            shutil.rmtree(data / part / _DATABASE)
            (data / part / _STAGED).replace(data / part / _DATABASE)
