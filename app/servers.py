"""The servers that the environment selects: the user's own and the demo's."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from eventkb import KnowledgeBase
from eventkb.connection import Address, choose_server, explained, open_driver
from eventkb.errors import DatabaseError, InputError
from eventkb.folders import demo_folder, home_folder
from eventkb.progress import log
from eventkb.server import backup
from eventkb.server.local import LocalServer
from eventkb.warm_up import warm_up


class ServerStatus(NamedTuple):
    server: str  # "local", "demo" or "NEO4J_URI"
    running: bool
    uri: str | None = None
    browser: str | None = None
    pid: int | None = None
    home: Path | None = None
    password_file: Path | None = None


def local_server() -> LocalServer:
    """The server that commands use, if it is one that eventkb runs."""
    server = choose_server(None)
    if isinstance(server, Address):
        raise InputError(
            "NEO4J_URI selects a server that eventkb does not run. Unset it to use the local one."
        )
    return server


def start_server() -> ServerStatus:
    """Start the local server, and have it ready to answer at full speed."""
    server = local_server()
    if not server.ports():
        with KnowledgeBase(server.home) as kb:
            warm_up(kb)
    return _status("local", server)


def stop_servers() -> list[Path]:
    """Stop the local server and the demo's; returns the homes of those that ran."""
    return [home for home in (home_folder(), demo_folder()) if LocalServer(home).stop()]


def server_statuses() -> list[ServerStatus]:
    """The server that commands use comes first."""
    statuses = [_status("local", LocalServer(home_folder()))]
    if demo_folder().exists():
        statuses.append(_status("demo", LocalServer(demo_folder())))
    if isinstance(address := choose_server(None), Address):
        statuses.insert(0, ServerStatus("NEO4J_URI", _answers(address), address.uri))
    return statuses


def restore_backup(file: Path, *, may_replace: Callable[[], bool]) -> None:
    """Restore the local database; `may_replace` is asked if that would delete anything."""
    if not file.is_file():
        raise InputError(f"{file} is not a file.")
    server = local_server()
    if _holds_data(server) and not may_replace():
        raise InputError("Nothing was restored.")
    backup.restore(server, file)


def _answers(address: Address) -> bool:
    try:
        with explained(address), open_driver(address) as driver:
            driver.verify_connectivity()
    except DatabaseError as error:
        log.warning("%s", error)
        return False
    return True


def _holds_data(server: LocalServer) -> bool:
    try:
        with KnowledgeBase(server.home) as kb:
            return bool(kb.db.read("admin/any_node"))
    except DatabaseError:
        return True  # a database that no longer opens is what backups are for


def _status(name: str, server: LocalServer) -> ServerStatus:
    ports, process = server.ports(), server.process()
    if not (ports and process):
        return ServerStatus(name, False, home=server.home)
    uri, browser = f"bolt://127.0.0.1:{ports.bolt}", f"http://localhost:{ports.http}/browser/"
    return ServerStatus(name, True, uri, browser, process.pid, server.home, server.password_file)
