"""One self-contained HTML page: a template, its style, its script and its data."""

import base64
import hashlib
import html
import json
from pathlib import Path
from string import Template
from typing import Any

from eventkb.errors import InputError
from eventkb.text import printable

_DATA = Path(__file__).parent / "data"
_SIGNATURE = b'<meta name="generator" content="eventkb">'
_HEAD_BYTES = 512


def render(name: str, title: str, data: Any, *, scripts: tuple[str, ...] = ()) -> str:
    """The page whose files in `data/` are called `name`. Its policy lets nothing else load or run."""
    style = _read("page.css") + _read(f"{name}.css")
    script = "".join(_read(f"{part}.js") for part in ("page", *scripts, name))
    return Template(_read("page.html")).substitute(
        title=html.escape(printable(title)),
        policy=f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {_hash(script)}",
        style=style,
        body=_read(f"{name}.html"),
        # Without "<", no text can end the element that holds it.
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
    )


def save_page(path: Path | str, page: str) -> None:
    """Write a page. An earlier page of eventkb's is replaced, and any other file is left alone."""
    path = Path(path)
    if path.is_file():
        with path.open("rb") as file:
            head = file.read(_HEAD_BYTES)
        # `central --html story.html` is an easy slip for someone who has saved a news page.
        if head and _SIGNATURE not in head:
            raise InputError(f"{path} exists and is not a page that eventkb wrote. Choose another name.")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(page, encoding="utf-8", errors="replace")


def _read(name: str) -> str:
    return (_DATA / name).read_text(encoding="utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
