"""Rules out most pages of a dump from their raw bytes, before they are decoded."""

import re
from itertools import islice

from eventkb.ingest.wikipedia.article import may_describe_event
from eventkb.ingest.wikipedia.infoboxes import kind_of_infobox
from eventkb.ingest.wikipedia.recognition import is_candidate
from eventkb.ingest.wikipedia.wikitext.boxes import OTHER_NAMES, infobox_name
from eventkb.ingest.wikipedia.wikitext.markup import categories
from eventkb.ingest.wikipedia.wikitext.templates import normalize_name

_INFOBOX = re.compile(
    rf"\{{\{{\s*+(?i:(?:template:|#invoke: ?)?((?:infobox|{OTHER_NAMES})[^|{{}}&<]{{0,80}}))".encode()
)
_MAX_BOXES = 10


def may_be_event(title: str, raw: bytes) -> bool:
    """Whether the first infobox, the title or the categories make this XML-escaped text worth reading."""
    lead_end = raw.find(b"\n==")
    for box in islice(_INFOBOX.finditer(raw, 0, lead_end if lead_end >= 0 else len(raw)), _MAX_BOXES):
        name = infobox_name(normalize_name(box[1].decode(errors="replace")))
        in_comment = raw.rfind(b"&lt;!--", 0, box.start()) > raw.rfind(b"--&gt;", 0, box.start())
        if name is not None and not in_comment:
            return not name or bool(kind_of_infobox(name)) or may_describe_event(title, name)
    first_category = max(raw.find(b"[[Category:"), 0)
    return is_candidate(title, categories(raw[first_category:].decode(errors="replace")))
