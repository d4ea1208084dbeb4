"""Recognises an event without the help of an infobox."""

import re

from eventkb.event_names import reads_as_event
from eventkb.ingest.wikipedia.lead import OCCURRENCE, Lead


def is_event(lead: Lead, description: str) -> bool:
    """Whether the title and the lead describe an event."""
    return reads_as_event(lead.title) and bool(lead.defining_noun or re.search(OCCURRENCE, lead.opening))
