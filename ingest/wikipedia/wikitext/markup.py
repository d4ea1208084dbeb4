"""Removes the markup that holds no running text: comments, references, galleries, formulas and images.

Every pattern here either is bounded or stops at the next bracket, so time is linear on any input.
"""

import html
import re
from functools import cache

_OPAQUE_TAG = re.compile(
    r"<(ref|references|gallery|imagemap|timeline|graph|mapframe|maplink|score|math|chem|hiero|pre|source|"
    r"syntaxhighlight|templatedata|includeonly|table|nowiki)(?![\w-])[^<>]*+>",
    re.IGNORECASE,
)
_IMAGE = re.compile(r"\[\[ *+(?i:file|image) *+:(?:[^\[\]]++|\[\[[^\[\]]*+\]\]|\[[^\[\]]*+\]|\](?!\]))*+\]\]")
_CATEGORY = re.compile(r"\[\[ *+[Cc]ategory *+:([^\[\]|{}\n]++)")
_SYNTAX = {ord(character): f"&#{ord(character)};" for character in "[]{}|<>'=*"}


def without_comments(text: str) -> str:
    """A comment that is never closed runs to the end of the page, as in MediaWiki."""
    first, *rest = text.split("<!--")
    kept = [first]
    for part in rest:
        after = part.partition("-->")[2]
        # One that has a line to itself does not end the paragraph.
        kept.append(after.removeprefix("\n") if kept[-1].endswith("\n") else after)
    return "".join(kept)


def without_asides(text: str) -> str:
    """Drops tags such as <ref> with their content, and images with their captions."""
    kept, position = [], 0
    never_closed: set[str] = set()
    while tag := _OPAQUE_TAG.search(text, position):
        kept.append(text[position : tag.start()])
        name, position = tag[1].lower(), tag.end()
        if text[position - 2] == "/" or name in never_closed:
            continue
        if closer := _closer(name).search(text, position):
            if name == "nowiki":
                kept.append(text[position : closer.start()].translate(_SYNTAX))
            position = closer.end()
        else:
            never_closed.add(name)
    kept.append(text[position:])
    return _IMAGE.sub("", "".join(kept))


def categories(text: str) -> list[str]:
    """The names of the categories that a page is put in."""
    return [" ".join(html.unescape(name).replace("_", " ").split()) for name in _CATEGORY.findall(text)]


@cache
def _closer(name: str) -> re.Pattern[str]:
    return re.compile(rf"</{name}\s*+>", re.IGNORECASE)
