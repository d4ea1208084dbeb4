"""The published heuristics, which read only the headline or the first sentence."""

from eventkb.documents import Choice, Document
from eventkb.inference.language import load_language

HEADLINE, FIRST_SENTENCE = 0, 1
_LOOK_AHEAD = 300  # characters after a sentence's last event, so that the parser sees the sentence end


def first_event(document: Document) -> list[Choice]:
    """The first event of the first sentence."""
    return _events_of(document, FIRST_SENTENCE)[:1]


def root_event(document: Document, sentence: int) -> list[Choice]:
    """The syntactic root of a sentence or, when that is no event, the event nearest below it."""
    events = _events_of(document, sentence)
    if not events:
        return []
    words = document.title if sentence == HEADLINE else document.text[: events[-1].mention.end + _LOOK_AHEAD]
    parsed = load_language()(words)

    def depth(event: Choice) -> int:
        span = parsed.char_span(event.mention.start, event.mention.end, alignment_mode="expand")
        return len(list(span.root.ancestors)) if span else len(parsed)

    return [min(events, key=depth)]


def _events_of(document: Document, sentence: int) -> list[Choice]:
    events = (
        Choice(number, mention, 1.0)
        for number, chain in enumerate(document.chains or ())
        for mention in chain.mentions
        if mention.sentence == sentence
    )
    return sorted(events, key=lambda event: event.mention.start)
