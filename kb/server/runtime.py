"""The server's jars and a Java to run them. Neo4j is GPL-3.0: it is downloaded, never bundled."""

import hashlib
import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from eventkb.downloads import cached, conda_environment
from eventkb.errors import DatabaseError, EventKBError
from eventkb.progress import step

NEO4J_VERSION = "5.26.30"
PINNED_JARS = Path(__file__).parent / "data" / "jars.sha256"
_JAVA_VERSIONS = range(17, 26)
_PARALLEL_DOWNLOADS = 8


def java_command() -> list[str]:
    """A command that runs Java with the server on its class path; fetches what is missing."""
    return [_java(), "-cp", str(jar_folder() / "*")]


def jar_folder() -> Path:
    return cached(f"neo4j-{NEO4J_VERSION}", _download_jars)


def _java() -> str:
    home = os.environ.get("JAVA_HOME")
    for java in (home and shutil.which("java", path=Path(home, "bin")), shutil.which("java")):
        if java and _java_version(java) in _JAVA_VERSIONS:
            return java
    try:
        return str(
            next(conda_environment("openjdk", "21").glob("**/jvm/bin/java" + ".exe" * (os.name == "nt")))
        )
    except EventKBError as error:
        raise DatabaseError(f"Neo4j needs Java 17 or 21, and none is installed. {error}") from error


def _java_version(java: str) -> int | None:
    banner = subprocess.run([java, "-version"], capture_output=True, text=True, errors="replace").stderr
    version = re.search(r'version "(\d+)', banner)
    return int(version[1]) if version else None


def _download_jars(folder: Path) -> None:
    from jgo.constants import MAVEN_CENTRAL_URL

    repository = os.environ.get("EVENTKB_MAVEN_URL") or MAVEN_CENTRAL_URL
    pins = [line.split() for line in PINNED_JARS.read_text().splitlines()]
    folder.mkdir(exist_ok=True)
    with (
        step(f"Downloading Neo4j Community {NEO4J_VERSION}", len(pins)) as advance,
        httpx.Client(base_url=repository, follow_redirects=True, timeout=60) as client,
        ThreadPoolExecutor(_PARALLEL_DOWNLOADS) as threads,
    ):
        try:
            for _ in threads.map(lambda pin: _download_jar(client, folder, *pin), pins):
                advance(1)
        except httpx.HTTPError as error:
            reason = str(error).partition("\n")[0] or "timed out"
            raise DatabaseError(
                f"The download of Neo4j stopped: {reason}. "
                "Run the command again to resume, or set EVENTKB_MAVEN_URL to a Maven mirror."
            ) from error


def _download_jar(client: httpx.Client, folder: Path, digest: str, path: str) -> None:
    jar = folder / path.rpartition("/")[2]
    if jar.exists() and hashlib.sha256(jar.read_bytes()).hexdigest() == digest:
        return
    content = client.get(path).raise_for_status().content
    if hashlib.sha256(content).hexdigest() != digest:
        raise DatabaseError(f"The download of {jar.name} does not match its pinned SHA-256 sum. Try again.")
    jar.write_bytes(content)
