"""The local server's settings."""

import socket
from pathlib import Path
from string import Template
from typing import NamedTuple


class Ports(NamedTuple):
    bolt: int
    http: int


USUAL_PORTS = Ports(bolt=7687, http=7474)
ANY_PORTS = Ports(bolt=0, http=0)


def free_ports(wanted: Ports) -> Ports:
    """The wanted ports where they are free, and others where they are not."""
    return Ports(*map(_free_port, wanted))


def write_config(neo4j_home: Path, ports: Ports) -> None:
    from eventkb.server.browser import install_browser
    from eventkb.views.browser_files import style_commands

    template = Template((Path(__file__).parent / "data" / "neo4j.conf").read_text(encoding="utf-8"))
    for folder in ("conf", "import"):
        (neo4j_home / folder).mkdir(exist_ok=True)
    settings = template.substitute(ports._asdict(), style_commands=style_commands())
    (neo4j_home / "conf" / "neo4j.conf").write_text(settings, encoding="utf-8")
    install_browser(neo4j_home)


def _free_port(wanted: int) -> int:
    try:
        probe = socket.create_server(("127.0.0.1", wanted))
    except OSError:
        probe = socket.create_server(("127.0.0.1", 0))
    with probe:
        port: int = probe.getsockname()[1]
        return port
