"""Replaces templates by the text that a reader would see. Those that show no running text vanish."""

import re
from collections.abc import Callable
from functools import lru_cache

from eventkb.errors import InputError
from eventkb.ingest.wikipedia.wikitext import text_templates
from eventkb.ingest.wikipedia.wikitext.templates import arguments, name_and_body, template_spans
from eventkb.ingest.wikipedia.wikitext.text_templates import Call

# Each level is scanned again, so this limit is lower than that on all templates.
MAX_TEXT_NESTING = 10


def expand(text: str, depth: int = 0) -> str:
    """Wikitext without templates."""
    if "{{" not in text:
        return text
    if depth > MAX_TEXT_NESTING:
        raise InputError(f"Text templates are nested more than {MAX_TEXT_NESTING} deep.")
    parts, position = [], 0
    for start, end in template_spans(text):
        parts.append(text[position:start])
        name, body = name_and_body(text, start, end)
        if render := _renderer(name):
            values = {key: expand(value, depth + 1) for key, value in arguments(body).items()}
            parts.append(render(Call(name, values)))
        position = end
    parts.append(text[position:])
    return "".join(parts)


@lru_cache(maxsize=8192)
def _renderer(name: str) -> Callable[[Call], str] | None:
    if name in text_templates.BY_NAME:
        return text_templates.BY_NAME[name]
    return next((render for family, render in text_templates.BY_PATTERN if re.fullmatch(family, name)), None)
