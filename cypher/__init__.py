"""Every query, one commented file each.

Files in this folder are the named queries that users run; subfolders hold those that eventkb uses itself.
A file opens with a comment that says what it returns, then one `// :param name => example` line a parameter.
"""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent
_PARAMETER = re.compile(r"^// :param (\w+) => (.+)$", re.MULTILINE)
_SCALAR = re.compile(r"true|false|null|-?\d+(\.\d+)?")


@cache
def load(name: str) -> str:
    """The text of a query, such as `descendants` or `pages/upsert`."""
    return (FOLDER / f"{name}.cypher").read_text(encoding="utf-8")


def names() -> list[str]:
    """The named queries that users can run."""
    return sorted(path.stem for path in FOLDER.glob("*.cypher"))


def description(name: str) -> str:
    """The first line of a query's comment."""
    return load(name).partition("\n")[0].removeprefix("// ")


def parameters(name: str) -> dict[str, str]:
    """Each parameter of a query with an example value, written as a Cypher literal."""
    return dict(_PARAMETER.findall(load(name)))


def defaults(name: str) -> dict[str, Any]:
    """The parameters that may be left out: those whose example is a number, a boolean or null."""
    return {key: json.loads(text) for key, text in parameters(name).items() if _SCALAR.fullmatch(text)}


def schema() -> list[str]:
    """The statements that create every constraint and index."""
    texts = (load(f"schema/{path.stem}") for path in sorted((FOLDER / "schema").glob("*.cypher")))
    return [statement for text in texts for statement in text.split(";\n") if statement.strip()]
