"""Rules out most pages of a dump from their raw bytes, before they are decoded."""

import re

from eventkb.ingest.wikipedia.article import may_describe_event
from eventkb.ingest.wikipedia.infoboxes import kind_of_infobox
from eventkb.ingest.wikipedia.recognition import is_candidate
from eventkb.ingest.wikipedia.wikitext.boxes import OTHER_NAMES, infobox_name
from eventkb.ingest.wikipedia.wikitext.markup import categories
from eventkb.ingest.wikipedia.wikitext.templates import normalize_name

_INFOBOX = re.compile(rf"\{{\{{\s*+(?i:(?:template:)?((?:infobox|{OTHER_NAMES})[^|{{}}&<]{{0,80}}))".encode())


def may_be_event(title: str, raw: bytes) -> bool:
    """False only if `read_wikitext` would find no event in this XML-escaped text."""
    lead_end = raw.find(b"\n==")
    for box in _INFOBOX.finditer(raw, 0, lead_end if lead_end >= 0 else len(raw)):
        name = infobox_name(normalize_name(box[1].decode(errors="replace")))
        if name is not None:
            return not name or bool(kind_of_infobox(name)) or may_describe_event(title, name)
    first_category = max(raw.find(b"[[Category:"), 0)
    return is_candidate(title, categories(raw[first_category:].decode(errors="replace")))
