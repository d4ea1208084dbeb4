"""The published heuristics, which read only the headline or the first sentence."""

from eventkb.documents import Choice, Document, Field
from eventkb.inference.language import load_language

_LOOK_AROUND = 500  # characters on each side of a sentence's events, so that the parser sees all of it


def first_event(document: Document) -> list[Choice]:
    """The first event of the first sentence."""
    return _opening_events(document, "text")[:1]


def root_event(document: Document, field: Field) -> list[Choice]:
    """The root of the headline or the first sentence or, when that is no event, the event nearest below."""
    events = _opening_events(document, field)
    if not events:
        return []
    start = max(events[0].mention.start - _LOOK_AROUND, 0)
    parsed = load_language()(getattr(document, field)[start : events[-1].mention.end + _LOOK_AROUND])

    def depth(event: Choice) -> int:
        span = parsed.char_span(
            event.mention.start - start, event.mention.end - start, alignment_mode="expand"
        )
        return len(list(span.root.ancestors)) if span else len(parsed)

    return [min(events, key=depth)]


def _opening_events(document: Document, field: Field) -> list[Choice]:
    """The events of a field's first sentence. Lines without one, such as dates and bylines, do not count."""
    events = [
        Choice(number, mention, 1.0)
        for number, chain in enumerate(document.chains or ())
        for mention in chain.mentions
        if mention.field == field
    ]
    events.sort(key=lambda event: event.mention.place())
    return [event for event in events if event.mention.sentence == events[0].mention.sentence]
