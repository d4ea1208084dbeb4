"""Keeps users' text as text in terminals, spreadsheets and Lucene."""

import json
import re
from typing import Any

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WORDS = re.compile(r"\w+")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def printable(text: str) -> str:
    """One line without the control characters that a terminal would obey."""
    return _CONTROLS.sub(lambda control: " " if control[0].isspace() else "\ufffd", text)


def encodable(text: str) -> str:
    """Without the lone surrogates that stand for stray bytes, as a command line or JSON can hold them."""
    return text.encode(errors="replace").decode()


def compact_json(value: Any) -> str:
    """JSON in the fewest tokens."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def spreadsheet_cell(value: Any) -> Any:
    """A CSV value that no spreadsheet runs as a formula."""
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value


def lucene_words(text: str) -> list[str]:
    """The words of a text, in a form that Lucene cannot read as syntax (its operators are upper case)."""
    return _WORDS.findall(text.lower())
