"""Starts, finds and stops the server of one home."""

import json
import os
import secrets
import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from eventkb.errors import DatabaseError
from eventkb.progress import log, step
from eventkb.server.config import ANY_PORTS, USUAL_PORTS, Ports, free_ports, write_config

USERNAME = "neo4j"
_START_SECONDS = 600  # recovery of a large store after a crash takes minutes
_STOP_SECONDS = 120
_FULL_DISK_BYTES = 2**26
_JAVA_OPTIONS = [
    "-XX:+UseParallelGC",
    "-XX:+ExitOnOutOfMemoryError",
    # With Java's usual deep inlining, compiling costs a new server thrice the time of its queries.
    # Without it, storing is no slower, and walking a large hub takes the server a third longer.
    "-XX:MaxInlineLevel=3",
    "-XX:FreqInlineSize=35",
    "-XX:InlineSmallCode=500",
    "-Dfile.encoding=UTF-8",
    *(f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")),
]


class LocalServer:
    """The Neo4j process that holds one home's knowledge base. It outlives the program that starts it."""

    def __init__(self, home: Path) -> None:
        self.home = home
        self.neo4j_home = home / "neo4j"
        self.password_file = self.neo4j_home / "password"
        self.log_file = self.neo4j_home / "console.log"
        self._state_file = self.neo4j_home / "running.json"
        self._home_option = f"--home-dir={self.neo4j_home}"

    @property
    def password(self) -> str:
        try:
            return self.password_file.read_text(encoding="utf-8").strip()
        except FileNotFoundError:
            raise DatabaseError(f"The server's password file {self.password_file} is missing.") from None

    def ports(self) -> Ports | None:
        """Where the server listens, or None if it is not running."""
        with suppress(OSError, ValueError, KeyError, psutil.Error):
            state = json.loads(self._state_file.read_bytes())
            if self._home_option in psutil.Process(state["pid"]).cmdline():
                return Ports(state["bolt"], state["http"])
        return None

    def process(self) -> psutil.Process | None:
        """The server's process, also one that is still starting."""
        running = psutil.process_iter(["cmdline"])
        return next((p for p in running if self._home_option in (p.info["cmdline"] or ())), None)

    def crashed(self) -> bool:
        """Whether the server ended without being stopped."""
        return self._state_file.exists() and not self.ports()

    def start(self) -> Ports:
        """Start the server unless it runs, and wait until it answers."""
        if ports := self.ports():
            return ports
        with self._locked():
            return self.ports() or self._launch(USUAL_PORTS)

    def stop(self) -> bool:
        """Stop the server; False if it was not running."""
        if not self.neo4j_home.exists():
            return False
        with self._locked():
            return self._terminate()

    def kill(self) -> None:
        """End the server as a crash would. One that cannot write tries for ever to stop cleanly."""
        with self._locked(), suppress(psutil.NoSuchProcess):
            if process := self.process():
                _wait_for_end(process, patience=0)

    def require_space(self) -> None:
        if shutil.disk_usage(self.neo4j_home).free < _FULL_DISK_BYTES:
            raise DatabaseError(f"The disk that holds {self.home} is full. Free some space and try again.")

    @contextmanager
    def offline(self) -> Iterator[None]:
        """Keep the server stopped, and start it again afterwards if it was running."""
        with self._locked():
            ports = self.ports()
            self._terminate()
            try:
                yield
            finally:
                if ports:
                    self._launch(ports)  # the same ones, so that open clients find it again

    def admin(self, *arguments: str) -> None:
        """Run Neo4j's administration tool. A file carries the arguments, so `ps` shows no password."""
        from eventkb.server.runtime import java_command

        with tempfile.TemporaryDirectory(dir=self.neo4j_home) as folder:
            file = Path(folder, "arguments")
            quoted = (
                json.dumps(word, ensure_ascii=False) for word in ("org.neo4j.cli.AdminTool", *arguments)
            )
            file.write_text(" ".join(quoted), encoding="utf-8")
            result = subprocess.run(
                [*java_command(), *_JAVA_OPTIONS, f"@{file}"],
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                text=True,
                errors="replace",
            )
        if result.returncode:
            raise DatabaseError(f"Neo4j's administration tool failed: {_cause(result.stdout)}")

    @contextmanager
    def _locked(self) -> Iterator[None]:
        from filelock import FileLock

        self.neo4j_home.mkdir(mode=0o700, parents=True, exist_ok=True)
        # The system releases this lock when its holder dies, so it cannot go stale.
        with FileLock(self.neo4j_home / "server.lock"):
            yield

    def _launch(self, preferred: Ports) -> Ports:
        from eventkb.server.runtime import java_command

        self.require_space()
        java = java_command()
        self._terminate()  # one left half started by a killed command
        with step("Starting Neo4j"):
            # Another program can take a port between the probe and the server's own bind.
            for wanted in (preferred, ANY_PORTS, ANY_PORTS):
                ports = free_ports(wanted)
                write_config(self.neo4j_home, ports)
                self._set_password()
                process = self._spawn(java)
                if self._wait_until_started(process):
                    self._state_file.write_text(json.dumps({"pid": process.pid, **ports._asdict()}))
                    log.info("Neo4j stays running for later commands. Stop it with: eventkb db stop")
                    return ports
                if "already in use" not in self._output():
                    break
        raise DatabaseError(f"Neo4j did not start: {_cause(self._output())} Its log is {self.log_file}")

    def _set_password(self) -> None:
        if self.password_file.exists() or (self.neo4j_home / "data" / "databases" / "system").exists():
            return
        password = secrets.token_hex(12)
        self.admin("dbms", "set-initial-password", password)
        with tempfile.NamedTemporaryFile("w", dir=self.neo4j_home, delete=False) as private_file:
            private_file.write(password + "\n")
        Path(private_file.name).replace(self.password_file)

    def _spawn(self, java: list[str]) -> psutil.Popen:
        heap = f"-Xmx{os.environ.get('EVENTKB_HEAP') or '2g'}"
        options = [self._home_option, f"--config-dir={self.neo4j_home / 'conf'}", "--console-mode"]
        with self.log_file.open("wb") as output:
            return psutil.Popen(
                [*java, heap, *_JAVA_OPTIONS, "org.neo4j.server.CommunityEntryPoint", *options],
                cwd=self.neo4j_home,
                env=self._environment(),
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=subprocess.STDOUT,
                start_new_session=True,
                creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
            )

    def _wait_until_started(self, process: psutil.Popen) -> bool:
        deadline = time.monotonic() + _START_SECONDS
        try:
            while process.poll() is None and time.monotonic() < deadline:
                if "Started." in self._output():
                    return True
                self.require_space()  # without it, the server neither starts nor gives up
                time.sleep(0.05)
        except (KeyboardInterrupt, DatabaseError):
            process.kill()
            raise
        self._terminate()
        return False

    def _terminate(self) -> bool:
        process = self.process()
        if process is None:
            return False
        self._state_file.unlink(missing_ok=True)
        with suppress(psutil.NoSuchProcess):
            process.terminate()
            _wait_for_end(process, patience=_STOP_SECONDS)
        return True

    def _output(self) -> str:
        return self.log_file.read_text(encoding="utf-8", errors="replace")

    def _environment(self) -> dict[str, str]:
        return {**os.environ, "NEO4J_HOME": str(self.neo4j_home), "NEO4J_CONF": str(self.neo4j_home / "conf")}


def _wait_for_end(process: psutil.Process, *, patience: float) -> None:
    """Kills the process if it lives for longer than so many seconds."""
    deadline = time.monotonic() + patience
    # Not `wait`: a process stays a zombie while the program that started it lives.
    while process.status() != psutil.STATUS_ZOMBIE:
        if time.monotonic() >= deadline:
            process.kill()
        time.sleep(0.05)


def _cause(output: str) -> str:
    """The line of a Java program's output that best says why it failed."""
    lines = [line.strip() for line in output.splitlines() if line.strip() and not line.startswith("\t")]
    causes = [line for line in lines if line.startswith("Caused by") or " ERROR " in line]
    return (causes or lines or ["it gave no reason."])[-1]
