"""Wikitext to pages."""

from eventkb.ingest.wikipedia.wikitext.page import MAX_PAGE_CHARS, read_wikitext
from eventkb.ingest.wikipedia.wikitext.screening import may_be_event

__all__ = ["MAX_PAGE_CHARS", "may_be_event", "read_wikitext"]
