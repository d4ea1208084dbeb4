"""Finds a page's infobox in wikitext."""

import re
from collections.abc import Iterator, Mapping

from eventkb.ingest.wikipedia.content import Field, Infobox
from eventkb.ingest.wikipedia.infoboxes import kind_of_infobox
from eventkb.ingest.wikipedia.wikitext.blocks import plain_lines
from eventkb.ingest.wikipedia.wikitext.expansion import expand
from eventkb.ingest.wikipedia.wikitext.templates import arguments, templates

# Infoboxes whose names do not start with "Infobox".
OTHER_NAMES = "battlebox|warbox|taxobox|speciesbox|automatic taxobox|chembox|drugbox|geobox"

_NAME = re.compile(rf"infobox ?(.*)|({OTHER_NAMES})")
_EMBEDDED = re.compile(r"\{\{\s*+infobox", re.IGNORECASE)
# Boxes that list names or pictures stand beside the one that says what the subject is.
_AUXILIARY = re.compile(r"chinese(?:/.*)?|(?:korean|japanese|east asian) name|mapframe|name module")


class _Fields(Mapping[str, Field]):
    """Renders a value only when it is asked for: few of them are."""

    def __init__(self, values: dict[str, str]) -> None:
        self._values = values

    def __getitem__(self, key: str) -> Field:
        lines = list(plain_lines(expand(self._values[key])))
        targets = [anchor.target for _, anchors in lines for anchor in anchors]
        return Field("\n".join(text for text, _ in lines if text), targets)

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)


def infobox_name(template: str) -> str | None:
    """What an infobox describes, from its template's normalised name; None for another template."""
    name = _NAME.fullmatch(template)
    return None if not name or _AUXILIARY.fullmatch(name[1] or "") else name[1] or name[2] or ""


def first_infobox(wikitext: str) -> Infobox | None:
    """The first infobox, with those embedded in it and its continuations ("Infobox weather event/Footer")."""
    boxes = _infoboxes(wikitext)
    if not (first := next(boxes, None)):
        return None
    name, values = first
    parts = [box for box in boxes if box[0].startswith(f"{name}/")]
    parts += [box for value in values.values() if _EMBEDDED.search(value) for box in _infoboxes(value)]
    for part_name, part in parts:
        values |= {key: value for key, value in part.items() if key not in values}
        if kind_of_infobox(name) == "event" and kind_of_infobox(part_name):
            name = part_name
    return Infobox(name, _Fields(values))


def _infoboxes(wikitext: str) -> Iterator[tuple[str, dict[str, str]]]:
    for template, body in templates(wikitext):
        if (name := infobox_name(template)) is not None:
            yield name, {key: value for key, value in arguments(body).items() if value}
        elif template in ("stack", "stack begin", "float") and _EMBEDDED.search(body):
            yield from _infoboxes(body)
