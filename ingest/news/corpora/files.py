"""Finds and parses a corpus's files, and turns a damaged one into a message."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from lxml import etree

from eventkb.errors import InputError

Element = etree._Element


def corpus_files(folder: Path, pattern: str, corpus: str) -> list[Path]:
    """The files below a folder whose names match a regular expression, in a fixed order."""
    files = sorted(path for path in folder.rglob("*") if re.fullmatch(pattern, path.name))
    if not files:
        raise InputError(f"{folder} holds no {corpus} files.")
    return files


def parse_xml(content: str) -> Element:
    """The root element. Entities are not expanded, and a declared encoding is ignored: this is text."""
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, remove_comments=True)
    return etree.fromstring(content.lstrip().encode(), parser)


@contextmanager
def reading(name: object, corpus: str) -> Iterator[None]:
    """Report a file that lacks what its format promises."""
    try:
        yield
    except KeyError as error:
        raise InputError(f"{name} is not a valid {corpus} file: {error} is missing.") from error
    except (etree.XMLSyntaxError, AttributeError, IndexError, TypeError, ValueError) as error:
        raise InputError(f"{name} is not a valid {corpus} file: {error}") from error
