"""The address that opens Neo4j Browser on a knowledge base, with a query in its editor."""

import os
import sys
import webbrowser
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote, urlencode, urlsplit

from eventkb.errors import DatabaseError, InputError
from eventkb.folders import home_folder
from eventkb.server.local import LocalServer
from eventkb.views.browser_files import browser_files, runnable

if TYPE_CHECKING:
    from eventkb import KnowledgeBase

# Aura serves no Browser of its own; Neo4j hosts one that connects to it from the user's machine.
_AURA_DOMAIN = ".databases.neo4j.io"
_HOSTED_BROWSER = "https://browser.neo4j.io/"
_DESKTOP_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
_DROPPED_FILES = ("style.grass", "favourites.zip")


def browser_url(kb: "KnowledgeBase", title: str | None = None, *, at: str | None = None) -> str:
    """An address that fills in the server, the user and a query, but never the password.

    The query draws the event with this title; without one, the largest hierarchy, or else the news.
    `at` is Browser's own address, for a server behind a proxy or a port mapping.
    """
    if at and not at.lower().startswith(("http://", "https://")):
        raise InputError("Browser's address must look like http://host:7474/browser/.")
    chosen = kb.event(title).title if title else next(iter(kb.roots()), None)
    address = kb.db.address
    server = urlsplit(address.uri)
    scheme = server.scheme.replace("+ssc", "+s")  # the web browser decides which certificates to trust
    arguments = {
        "connectURL": f"{scheme}://{quote(address.username, safe='')}@{server.netloc}",
        "db": address.database,
        "cmd": "edit",
        "arg": runnable("browser/hierarchy", title=chosen) if chosen else runnable("browser/news"),
    }
    return f"{at or _browser_of(kb)}?{urlencode({key: text for key, text in arguments.items() if text})}"


def sign_in_help(kb: "KnowledgeBase") -> str:
    """What Browser will ask for. Only a password that eventkb generated is spelled out.

    Another server lacks our style and favourites, so they are saved in the home for the user to import.
    """
    address = kb.db.address
    if isinstance(kb.db.server, LocalServer):
        return f"Sign in as {address.username} with the password {address.password}, then run the query."
    folder = _save_dropped_files()
    password = "the password in NEO4J_PASSWORD" if address.password else "no password"
    return (
        f"Sign in as {address.username} with {password}, then run the query.\n"
        f"For eventkb's colours and queries, drop {' and '.join(_DROPPED_FILES)} from {folder} on the window."
    )


def open_window(url: str) -> bool:
    """Show an address in the desktop's web browser; False where there is no desktop."""
    # Without a display, `webbrowser` would hand the terminal to a text browser, which cannot run the page.
    desktop = sys.platform in ("darwin", "win32") or any(map(os.environ.get, _DESKTOP_VARIABLES))
    return desktop and webbrowser.open(url)


def served_at(uri: str, settings: Mapping[str, str]) -> str:
    """Where the server with this Bolt address and these settings serves Browser."""
    server = urlsplit(uri)
    host = server.hostname or "localhost"
    if host.endswith(_AURA_DOMAIN):
        return _HOSTED_BROWSER
    # Browser keeps its sign-in and its style by host name, and loads guides from localhost alone.
    host = "localhost" if host == "127.0.0.1" else f"[{host}]" if ":" in host else host
    # A page that came over HTTPS may open only encrypted connections.
    for scheme in ("https", "http") if "+s" in server.scheme else ("http", "https"):
        if settings.get(f"server.{scheme}.enabled") == "true":
            port = settings[f"server.{scheme}.advertised_address"].rpartition(":")[2]
            return f"{scheme}://{host}:{port}/browser/"
    raise DatabaseError(f"Neo4j at {uri} does not say where it serves Browser. Give the address with --at.")


def _browser_of(kb: "KnowledgeBase") -> str:
    if isinstance(kb.db.server, LocalServer):
        return f"http://localhost:{kb.db.server.start().http}/browser/"
    try:
        settings = {row["name"]: row["value"] for row in kb.db.read("browser/http_settings")}
    except DatabaseError:  # this user may not read settings
        settings = {}
    return served_at(kb.db.address.uri, settings)


def _save_dropped_files() -> Path:
    folder = home_folder() / "browser"
    folder.mkdir(parents=True, exist_ok=True)
    files = browser_files()
    for name in _DROPPED_FILES:
        (folder / name).write_bytes(files[name])
    return folder
