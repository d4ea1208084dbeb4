"""Backups of a home: a zip file with the database in Neo4j's own dump format, and the user's models."""

import shutil
import tempfile
import zipfile
from pathlib import Path

from eventkb.drafts import draft_of
from eventkb.errors import DatabaseError, InputError
from eventkb.progress import step
from eventkb.server.local import LocalServer

_DATABASE = "neo4j"
_DUMP = f"{_DATABASE}.dump"
_MODELS = "models"
_STAGED = "restoring"
_STORE_PARTS = ("databases", "transactions")


def back_up(server: LocalServer, file: Path) -> None:
    """Write a new file, which appears whole or not at all. Community can only dump a stopped database."""
    if file.exists():
        raise InputError(f"{file} exists already. Choose a new name.")
    if not file.absolute().parent.is_dir():
        raise InputError(f"The folder {file.parent} does not exist.")
    if not (server.neo4j_home / "data" / "databases" / _DATABASE).exists():
        raise InputError(f"{server.home} holds no knowledge base yet.")
    if server.crashed():
        server.start()  # only the server can recover its store
    with draft_of(file) as draft, tempfile.TemporaryDirectory(dir=draft.parent) as folder:
        with server.offline(), step("Writing the backup"):
            server.admin("database", "dump", _DATABASE, f"--to-path={folder}")
        with zipfile.ZipFile(draft, "w", strict_timestamps=False) as archive:
            archive.write(Path(folder, _DUMP), _DUMP)
            for model in (server.home / _MODELS).rglob("*"):
                archive.write(model, model.relative_to(server.home))


def restore(server: LocalServer, file: Path) -> None:
    """Replace the database and the models. The backup is unpacked aside, so a damaged one costs nothing."""
    data = server.neo4j_home / "data"
    with tempfile.TemporaryDirectory(dir=server.neo4j_home) as name:
        folder = Path(name)
        try:
            with step("Reading the backup"):
                _unpack(file, folder)
                (folder / _DUMP).rename(folder / f"{_STAGED}.dump")
                server.admin("database", "load", _STAGED, f"--from-path={folder}", "--overwrite-destination")
        except (zipfile.BadZipFile, DatabaseError) as error:
            for part in _STORE_PARTS:
                shutil.rmtree(data / part / _STAGED, ignore_errors=True)
            raise InputError(f"{file} is not a whole backup, so nothing was changed ({error}).") from error
        with server.offline():
            for part in _STORE_PARTS:
                _swap(data / part / _STAGED, data / part / _DATABASE)
            _swap(folder / _MODELS, server.home / _MODELS)


def _unpack(file: Path, folder: Path) -> None:
    with zipfile.ZipFile(file) as archive:
        # A backup's members are stored as they are, so one cannot unpack to more than its own size.
        if _DUMP not in archive.namelist() or any(member.compress_type for member in archive.infolist()):
            raise zipfile.BadZipFile("it was not written by `eventkb db backup`")
        archive.extractall(folder)


def _swap(new: Path, old: Path) -> None:
    shutil.rmtree(old, ignore_errors=True)
    if new.exists():
        new.replace(old)
