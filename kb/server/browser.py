"""Has the local server serve our guide, style and favourites beside Neo4j Browser."""

import zipfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from eventkb.server.runtime import jar_folder
from eventkb.views.browser_files import browser_files


def install_browser(neo4j_home: Path) -> None:
    """Neo4j serves static files from one archive alone, so ours go into this home's copy of it."""
    jar = next(jar_folder().glob("neo4j-browser-*.jar"))
    files = browser_files()
    digest = sha256(b"".join([jar.name.encode(), *files.values()])).hexdigest().encode()
    installed = neo4j_home / "web" / "neo4j-browser.zip"
    with suppress(OSError, zipfile.BadZipFile), zipfile.ZipFile(installed) as archive:
        if archive.comment == digest:
            return
    installed.parent.mkdir(exist_ok=True)
    # Not compressed, since the server unpacks it at every start. It wants each folder before its files.
    with zipfile.ZipFile(jar) as original, zipfile.ZipFile(installed, "w") as archive:
        for name in sorted(original.namelist()):
            # Nothing links to the preview of a later Browser, which is over half of the bytes.
            if name.startswith("browser/") and not name.startswith("browser/preview/"):
                archive.writestr(name, original.read(name))
        archive.mkdir("browser/eventkb")
        for name, content in files.items():
            archive.writestr(f"browser/eventkb/{name}", content)
        archive.comment = digest
