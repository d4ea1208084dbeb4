"""Finds templates in wikitext and splits them into name and arguments."""

import re
from collections.abc import Iterator
from functools import lru_cache

from eventkb.errors import InputError

MAX_NESTING = 40

_NAME = re.compile(r"\s*+(?:(?i:template|subst|safesubst|(#invoke)):)?([^|{}:]*+)")
_SEPARATORS = re.compile(r"\{\{|\}\}|\||\[\[[^\[\]{}]*+\]\]|\[\[[^\[\]{}|]*+\|")
_KEY = re.compile(r"([^=\[{<]*+)=")


def template_spans(text: str) -> list[tuple[int, int]]:
    """Where the outermost templates start and end. Braces that have no partner are left as text."""
    spans: list[tuple[int, int]] = []
    opened: list[int] = []
    opening, closing = text.find("{{"), text.find("}}")
    while opening >= 0 or (opened and closing >= 0):
        if opening >= 0 and not 0 <= closing < opening:
            opened.append(opening)
            if len(opened) > MAX_NESTING:
                raise InputError(f"Templates are nested more than {MAX_NESTING} deep.")
            opening = text.find("{{", opening + 2)
            continue
        if opened:
            start = opened.pop()
            while spans and spans[-1][0] > start:
                spans.pop()
            spans.append((start, closing + 2))
        closing = text.find("}}", closing + 2)
    return spans


def templates(text: str) -> Iterator[tuple[str, str]]:
    """The name and the argument text of each outermost template."""
    return (name_and_body(text, start, end) for start, end in template_spans(text))


def name_and_body(text: str, start: int, end: int) -> tuple[str, str]:
    """A template's normalised name, and what follows the first bar (or the colon of `formatnum:`)."""
    name = _NAME.match(text, start + 2, end - 2)
    assert name  # the pattern matches the empty string
    body = text[name.end() + 1 : end - 2]
    # Large pages call a template's module directly, with the name of a function as the first argument.
    return normalize_name(name[2].strip()[:100]), body.partition("|")[2] if name[1] else body


@lru_cache(maxsize=8192)
def normalize_name(name: str) -> str:
    return " ".join(name.replace("_", " ").lower().split())


def arguments(body: str) -> dict[str, str]:
    """Unexpanded arguments by name; those without one are numbered from "1", as in MediaWiki."""
    found, position = {}, 0
    for argument in _split(body):
        if key := _KEY.match(argument):
            found[key[1].strip()] = argument[key.end() :].strip()
        else:
            position += 1
            found[str(position)] = argument
    return found


def _split(body: str) -> list[str]:
    if "{{" not in body and "[[" not in body:
        return body.split("|")
    parts, start, depth = [], 0, 0
    for separator in _SEPARATORS.finditer(body):
        token = separator[0]
        if token == "|" and not depth:
            parts.append(body[start : separator.start()])
            start = separator.end()
        elif token == "{{":
            depth += 1
        elif token == "}}" and depth:
            depth -= 1
    return [*parts, body[start:]]
