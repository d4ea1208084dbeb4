"""docker-compose.yml repeats the local server's version and settings."""

from pathlib import Path

import yaml

from eventkb.server.config import USUAL_PORTS, write_config
from eventkb.server.runtime import NEO4J_VERSION

SERVICE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_bytes())["services"]["neo4j"]
# A container listens on its own interfaces; the port mapping keeps it on loopback.
NETWORK = ("server.default_listen_address", "server.bolt.", "server.http.")


def variable(setting):
    return "NEO4J_" + setting.replace("_", "__").replace(".", "_")


def test_it_runs_the_same_version_on_loopback_with_no_default_password():
    assert SERVICE["image"] == f"neo4j:{NEO4J_VERSION}-community"
    assert sorted(SERVICE["ports"]) == sorted(f"127.0.0.1:{port}:{port}" for port in USUAL_PORTS)
    assert SERVICE["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")


def test_it_has_the_local_servers_settings(tmp_path):
    write_config(tmp_path, USUAL_PORTS)
    lines = (tmp_path / "conf" / "neo4j.conf").read_text().splitlines()
    settings = dict(line.split("=", 1) for line in lines if line and not line.startswith(("#", *NETWORK)))
    # Only the local server serves the guide.
    settings["browser.post_connect_cmd"] = settings["browser.post_connect_cmd"].partition("; play ")[0]

    expected = {variable(name): value for name, value in settings.items()}
    assert {name: SERVICE["environment"].get(name) for name in expected} == expected
    assert set(SERVICE["environment"]) - set(expected) == {
        "NEO4J_AUTH",
        variable("server.memory.heap.max_size"),
    }
