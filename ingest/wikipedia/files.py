"""Finds the files to read, and tells their formats by their content."""

import hashlib
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import unquote

from eventkb.errors import InputError
from eventkb.ingest.files import files_under, user_path

# "streams" are some of a multistream dump's, still compressed.
Format = Literal["dump", "streams", "html", "mhtml", "api", "wikitext", "index"]

HEAD_BYTES = 2**14
STRETCH_BYTES = 2**28  # of XML or of streams, between the places from which a long dump can be resumed
_USUAL_EXPANSION = 30
_READER_VERSION = 2  # raise it when files that were read before should be read again
_COMPRESSED = re.compile(r"\.(?:bz2|gz)$", re.IGNORECASE)
_WIKITEXT_SUFFIXES = ("wiki", "wikitext", "mediawiki", "mw")
_SUFFIX = re.compile(rf"\.(?:{'|'.join(_WIKITEXT_SUFFIXES)}|txt|text|m?html?|mht)$", re.IGNORECASE)
# What browsers and download pages leave beside the files that matter.
_ASSET = re.compile(r"\.(?:css|js|png|jpe?g|gif|svg|webp|ico|woff2?|pdf|md|md5|sha1)$", re.IGNORECASE)
_PREAMBLE = rb"(?:\s++|<!--.*?-->|<\?xml.*?\?>)*+"
_SIGNATURES: dict[Format, re.Pattern[bytes]] = {
    "dump": re.compile(
        _PREAMBLE + rb"<(?:!DOCTYPE\s+mediawiki|(?:\w+:)?mediawiki\b|page>|siteinfo>)", re.DOTALL
    ),
    "html": re.compile(
        _PREAMBLE + rb"<(?:!doctype\s+html|html|head|body|meta|div[^>]*(?:mw-|bodyContent))", re.DOTALL | re.I
    ),
    "mhtml": re.compile(rb"(?:From: <Saved by|MIME-Version:)"),
    "api": re.compile(rb'\s*(?:\[\s*)?\{\s*"'),
    "index": re.compile(rb"(?:\d+:\d+:.+(?:\n|$)){2}"),
}
_WIKI_MARKUP = re.compile(rb"\[\[[^][\n]+\]\]|\{\{[A-Za-z]|'''\w")


class File(NamedTuple):
    path: Path
    named: bool  # by the user, rather than found in a folder
    size: int
    modified: int
    fingerprint: str | None  # changes when the file does, or the way it is read; a pipe has none

    def stretch_mark(self, number: int) -> str | None:
        """Stands for the first so many stretches of a dump, as the fingerprint does for all of it."""
        return self.fingerprint and f"{self.fingerprint}/{number}"

    def marks(self) -> list[str]:
        """What an earlier run may have recorded of this file."""
        stretches = range(1, self.size * _USUAL_EXPANSION // STRETCH_BYTES + 1)
        return list(filter(None, [self.fingerprint, *map(self.stretch_mark, stretches)]))


def find_files(paths: Iterable[str | os.PathLike[str]], *, all_events: bool = False) -> list[File]:
    """Each file named, and each file under the folders named, once."""
    named: dict[Path, bool] = {}
    for path in map(user_path, paths):
        if not path.exists():
            raise InputError(f"There is no file or folder {path}.")
        if not path.is_dir():
            named[path] = True
        elif found := [file for file in files_under(path) if not _ASSET.search(file.name)]:
            named.update((file, named.get(file, False)) for file in found)
        else:
            raise InputError(f"The folder {path} holds no files to read.")
    files = (_file(path, is_named, all_events) for path, is_named in named.items())
    return list({file.fingerprint or file.path: file for file in files}.values())


def format_of(path: Path, head: bytes) -> Format | None:
    """The format of a file that starts with `head`, or None if it is no MediaWiki content."""
    for name, signature in _SIGNATURES.items():
        if signature.match(head):
            return name
    suffix = _COMPRESSED.sub("", path.name).rpartition(".")[2].lower()
    if suffix in ("html", "htm"):
        return "html"
    if b"\0" in head or not head.strip() or head.lstrip().startswith(b"<?xml"):
        return None
    if suffix in ("xml", "json", "jsonl", "csv", "tsv", "py", "sh"):
        return None
    return "wikitext" if suffix in _WIKITEXT_SUFFIXES or _WIKI_MARKUP.search(head) else None


def title_of(path: Path) -> str:
    """The title that a file's name spells."""
    name = os.fsencode(path.name).decode(errors="replace")
    return unquote(_SUFFIX.sub("", _COMPRESSED.sub("", name)))


def _file(path: Path, named: bool, all_events: bool) -> File:
    status = path.stat()
    facts = (
        path.resolve(),
        status.st_size,
        status.st_mtime_ns,
        status.st_ctime_ns,
        all_events,
        _READER_VERSION,
    )
    fingerprint = hashlib.blake2b(repr(facts).encode(), digest_size=16).hexdigest()
    return File(path, named, status.st_size, int(status.st_mtime), fingerprint if path.is_file() else None)
