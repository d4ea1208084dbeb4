"""Altered copies of training pairs. Labels come mostly from long articles on wars; users bring others too."""

import math
from collections.abc import Sequence
from dataclasses import replace

from eventkb.inference.subevents.profiles import Profile, Span
from eventkb.inference.subevents.sample import Sample, draw
from eventkb.pages import LEAD_SECTION
from eventkb.pairs import Facts, Pair, PlacedLink


def shortened(sample: Sample) -> Sample:
    """As if the articles were short: fewer links, and often no infobox, categories or dates."""
    kept = {title: draw("length", title) ** 3 for title in sample.facts}

    def facts(event: Facts) -> Facts:
        title = event.title
        if draw("infobox", title) < 0.5:
            event = event.without_infobox()
        if draw("dates", title) < 0.15:
            event = event._replace(start=None, end=None, prose_start=None, prose_end=None)

        def some(targets: Sequence[int]) -> list[int]:
            return [checksum for checksum in targets if checksum < 2**32 * max(kept[title], 0.03)]

        return event._replace(
            categories=event.categories if draw("categories", title) < 0.5 else (),
            targets=some(event.targets),
            lead_targets=some(event.lead_targets),
            event_targets=some(event.event_targets),
            hatnote_targets=some(event.hatnote_targets),
        )

    def links(title: str, placed: tuple[PlacedLink, ...]) -> tuple[PlacedLink, ...]:
        return tuple(
            link
            for link in placed
            if link.section == LEAD_SECTION or draw(title, link.position) < kept[title]
        )

    pairs = [Pair(a, b, links(a, forth), links(b, back)) for a, b, forth, back in sample.pairs]
    return replace(
        sample,
        facts={title: facts(event) for title, event in sample.facts.items()},
        pairs=[pair for pair in pairs if pair.a_to_b or pair.b_to_a] or sample.pairs,
    )


def disguised(a: Profile, b: Profile, *, sub: bool, sup: bool) -> tuple[Profile, Profile]:
    """As if the pair were from a subject like sport or elections.

    There the kind of an event says nothing of its breadth, a whole may last a day, a part is often named
    after its whole, and parts of one whole share most of their names.
    """
    key = a.title, b.title
    scale = 2000 ** -draw("time", key)
    a, b = (
        replace(
            event,
            military=False,
            breadth=1,
            theatre=False,
            span=_scaled(event.span, scale),
            prose_span=_scaled(event.prose_span, scale),
        )
        for event in (a, b)
    )
    naming, both = draw("naming", key), a.words | b.words
    if naming < 0.3 and sub:
        return replace(a, words=both), b
    if naming < (0.3 if sup else 0.005 * (not sub)):  # a qualifier is named after its tournament, yet no part
        return a, replace(b, words=both)
    if naming < 0.3:
        return replace(a, words=both | {"one"}), replace(b, words=both | {"other"})
    return a, b


def _scaled(span: Span | None, scale: float) -> Span | None:
    return span and (math.floor(span[0] * scale), math.floor(span[1] * scale))
