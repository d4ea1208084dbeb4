"""Rewrite the list of server jars and their SHA-256 sums. Needs Maven: `python scripts/pin_neo4j.py`."""

import hashlib
import subprocess
import tempfile
from pathlib import Path

from eventkb.server.runtime import NEO4J_VERSION, PINNED_JARS

ARTIFACTS = [("org.neo4j", "neo4j", NEO4J_VERSION), ("org.neo4j.client", "neo4j-browser", "5.24.0")]
DEPENDENCY = "<dependency><groupId>{}</groupId><artifactId>{}</artifactId><version>{}</version></dependency>"
POM = """<project><modelVersion>4.0.0</modelVersion><groupId>eventkb</groupId><artifactId>server</artifactId>
<version>1</version><dependencies>{}</dependencies></project>"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format("".join(DEPENDENCY.format(*a) for a in ARTIFACTS)))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename", "-DoutputFile=list.txt"]
        subprocess.run(["mvn", "-q", "-B", "dependency:list", *options], cwd=folder, check=True)
        listed = [
            line.split()[0] for line in Path(folder, "list.txt").read_text().splitlines() if ":jar:" in line
        ]
    lines = []
    for entry in sorted(listed):
        group, artifact, *_, version, _scope, file = entry.split(":")
        jar = Path(file)
        digest = hashlib.sha256(jar.read_bytes()).hexdigest()
        lines.append(f"{digest}  {group.replace('.', '/')}/{artifact}/{version}/{jar.name}\n")
    PINNED_JARS.write_text("".join(lines))


if __name__ == "__main__":
    main()
