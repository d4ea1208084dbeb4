"""The evidence on whether a phrase that has a name of an event means that event."""

import math
from collections.abc import Iterator, Sequence

from eventkb.dates import DateSpan
from eventkb.event_names import kind_of_noun
from eventkb.inference.linking.candidates import REACH, Candidate, follows_a_word_of_time, is_cue, is_current
from eventkb.inference.linking.names import Standing, stems_of, without_qualifier, wording
from eventkb.inference.linking.passages import Passages
from eventkb.inference.linking.rarity import UNCOMMON, rarities, rarity_of, share
from eventkb.inference.linking.scorers import Features
from eventkb.inference.linking.times import BRIEF, days_after, length, year_span
from eventkb.inference.linking.words import Word, words
from eventkb.titles import title_key

_RELATIVE = frozenset(["first", "second", "third", "fourth", "another", "next", "previous"])
_FAMILIES = ("battle", "storm", "sport", "attack")
_SAME_ERA = 1500  # days


def describe(found: Sequence[Candidate], passages: Passages) -> Iterator[Features]:
    """The features of the candidates of one sentence."""
    times = [_time(candidate, passages) for candidate in found]
    fits = [time["year beside"] + time["dates in sentence"] + time["dates in the lead"] for time in times]
    others = [
        (candidate, fit) for candidate, fit in zip(found, fits, strict=True) if not candidate.is_cue_meant
    ]
    for candidate, time, fit in zip(found, times, fits, strict=True):
        rivals = [(other, fit - its_fit) for other, its_fit in others if other.target is not candidate.target]
        yield {
            **_name(candidate),
            **_edges(candidate),
            **_kind(candidate),
            **_context(candidate, passages),
            **time,
            **_namesakes(candidate, rivals),
            **_company(candidate, [other for other, _ in rivals]),
        }


def _name(candidate: Candidate) -> Features:
    phrase, _, name, *_ = candidate
    named, written = phrase.named, wording(phrase.words)
    source = set(stems_of(words(without_qualifier(name.source))))
    rare = [rarity_of(word.text) for word in named if not kind_of_noun(word.text)]
    return {standing.name: name.standing is standing for standing in Standing} | {
        "cue": candidate.is_cue_meant,
        "year alone": not named,
        "says what": phrase.head is not None,
        "words": len(named),
        "function words": len(phrase.words) - len(named),
        "capitals": sum(word.text[0].isupper() for word in named) / max(len(named), 1),
        "rarest word": max(rare, default=0),
        "rarity": sum(rare),
        "exactly so": title_key(str(phrase)) == title_key(name.source),
        "worded so": written == name.wording,
        "other spelling": not set(written.split()) <= set(name.wording.split()),
        "share of the name": len(source.intersection(stems_of(named))) / max(len(source), 1),
        "name in the sentence": len(source & phrase.sentence.stems) / max(len(source), 1),
        "words missing": len(source - phrase.sentence.stems),
        "ordinal missing": bool(_RELATIVE & source - phrase.sentence.stems),
        "name has a qualifier": name.source.endswith(")"),
        "links with this text": min(candidate.uses, 4),
    }


def _edges(candidate: Candidate) -> Features:
    """What stands on either side, which may show that the phrase is part of something longer."""
    phrase, known = candidate.phrase, candidate.target.all_words
    sentence = phrase.sentence

    def is_name(word: Word | None, *, foreign: bool = False) -> bool:
        if not word or not word.is_capitalised or sentence.is_title_case:
            return False
        return not (word.opens and rarity_of(word.text) < UNCOMMON) and not (foreign and word.stem in known)

    before, after = sentence.neighbour(phrase.first, -1), sentence.neighbour(phrase.last, 1)
    beyond = (
        sentence.words[phrase.last + 2 : phrase.last + 4]
        if after and after.text in ("of", "in", "at")
        else []
    )
    joined = next((word for word in beyond if word.stem), None)
    earlier = next(
        (word for word in sentence.words[max(phrase.first - 3, 0) : phrase.first][::-1] if word.stem), None
    )
    article, function = before.text.lower() if before else "", sentence.word_before(phrase.first)
    return {
        "relative word before": bool(before and before.stem in _RELATIVE - candidate.target.name_words),
        "name before": is_name(before),
        "foreign name before": is_name(before, foreign=True),
        "name after": is_name(after),
        "foreign name after": is_name(after, foreign=True),
        "joined to a name": is_name(joined),
        "joined to a foreign name": is_name(joined, foreign=True),
        "event word before": bool(before and before.says_what),
        "event word after": bool(after and after.says_what),
        "plain word after": bool(after and after.is_plain and after.stem),
        "numeral after": bool(after and after.is_numeral),
        "ends in a numeral": phrase.words[-1].is_numeral,
        "ends another name": function in ("of", "in") and bool(earlier and earlier.says_what),
        "after the": article == "the",
        "after a": article in ("a", "an"),
        "after at": function in ("at", "off"),
        "after in": function in ("in", "on"),
        "after of": function == "of",
        "after a word of time": follows_a_word_of_time(phrase),
        "in a list": function in ("and", "or") or (not before and phrase.first > 0),
    }


def _kind(candidate: Candidate) -> Features:
    phrase, target, _, index, _ = candidate
    found = phrase.sentence.words
    cue = None if index is None else found[index]
    between = [] if index is None else found[index + 1 : phrase.first] or found[phrase.last + 1 : index]
    outside = found[: phrase.first] + found[phrase.last + 1 :]
    return {f"is {name}": target.family == name for name in _FAMILIES} | {
        "is a war": target.event.kind == "war",
        "cue distance": len(between) if cue else REACH + 1,
        "cue follows": index is not None and index > phrase.last,
        "cue is of the title": bool(cue and cue.stem in target.title_stems),
        "cue is a noun": bool(cue and kind_of_noun(cue.text)),
        "cue is plural": bool(cue and cue.text.endswith("s")),
        "cue is capitalised": bool(cue and cue.is_capitalised and not cue.opens),
        "names between": sum(word.is_capitalised for word in between),
        "plain words between": sum(word.is_content and word.is_plain for word in between),
        "words of its kind": sum(is_cue(word, target) for word in outside),
    }


def _context(candidate: Candidate, passages: Passages) -> Features:
    phrase, target = candidate.phrase, candidate.target
    found, headline = phrase.sentence.words, passages.headline
    outside = [word for word in found[: phrase.first] + found[phrase.last + 1 :] if word.is_content]
    proper = {word.stem for word in outside if word.is_capitalised and not word.opens}
    heading = [word for word in headline.words if word.is_content and headline is not phrase.sentence]
    return {
        "shared names": len(proper & target.all_words),
        "foreign names": len(proper - target.all_words),
        "shared words": share(rarities(outside), target.all_words),
        "headline on its page": share(rarities(heading), target.all_words) if heading else -1,
        "title in the headline": len(target.title_stems.intersection(stems_of(heading))),
        "its kind in the headline": any(is_cue(word, target) for word in heading),
    }


def _time(candidate: Candidate, passages: Passages) -> Features:
    phrase, target, name, *_ = candidate
    dates, stated = target.dates, phrase.sentence.dates
    lead = [span for sentence in passages.lead if sentence is not phrase.sentence for span in sentence.dates]
    if passages.published:
        # News that looks back is not about its own day, so that day can only speak for an event.
        lead = [span for span in lead if span.start.year < passages.published.start.year]
        if is_current(phrase, target, passages):
            lead, stated = [passages.published], stated or [passages.published]
    beside = 1 if phrase.year in name.years else _fit([year_span(phrase.year)] if phrase.year else [], dates)
    lags = [days_after(span, dates) for span in stated or lead] if dates else []
    return {
        "year beside": beside,
        "year within": beside * phrase.holds_its_year,
        "dates in sentence": _fit(stated, dates),
        "days in sentence": _fit([span for span in stated if length(span) < BRIEF], dates),
        "dates in the lead": _fit(lead, dates),
        "is earlier": min(lags, default=0) > 0,
        "is later": max(lags, default=0) < 0,
        "duration": math.log(min(max(length(dates), 1), 10_000)) if dates else -1,
    }


def _fit(spans: Sequence[DateSpan], dates: DateSpan | None) -> float:
    """1 where a date fits, below 0 the further all are off, and 0 where there is none."""
    if not (spans and dates):
        return 0
    gap = min(abs(days_after(span, dates)) for span in spans)
    return -math.log1p(gap / 100) if gap else 1


def _namesakes(candidate: Candidate, rivals: Sequence[tuple[Candidate, float]]) -> Features:
    """How the event compares with others that these very words may mean. Each comes with its lead in time."""
    span = candidate.phrase.first, candidate.phrase.last
    same = [(other, lead) for other, lead in rivals if (other.phrase.first, other.phrase.last) == span]
    uses, fame = candidate.uses, candidate.target.link_counts.total()
    return {
        "namesakes": math.log1p(len(same)),
        "another's own name": any(other.name.standing is Standing.own for other, _ in same),
        "another's title": any(title_key(str(o.phrase)) == title_key(o.target.event.title) for o, _ in same),
        "lead in time": min((lead for _, lead in same), default=0),
        "share of links": (uses + 0.5) / (uses + sum(other.uses for other, _ in same) + 1),
        "fame": min(fame, 8),
        "lead in fame": min(
            (math.log((fame + 1) / (o.target.link_counts.total() + 1)) for o, _ in same), default=0
        ),
    }


def _company(candidate: Candidate, others: Sequence[Candidate]) -> Features:
    """How the event fits those that the rest of the sentence may name."""
    phrase, target = candidate.phrase, candidate.target
    longer = [o for o in others if o.phrase.overlaps(phrase) and len(o.phrase.words) > len(phrase.words)]
    apart = [(o, o.target.dates) for o in others if o.target.dates and not o.phrase.overlaps(phrase)]
    peers = {
        other.phrase.first
        for other, dates in apart
        if other.phrase.head is None and other.target.family == target.family
        if target.dates and abs(days_after(dates, target.dates)) < _SAME_ERA
    }
    return {
        "within a longer name": bool(longer),
        "within a firm name": any(other.name.standing is not Standing.anchor for other in longer),
        "head of another name": any(other.place.overlaps(candidate.place) for other, _ in apart),
        "dates of named events": _fit([d for o, d in apart if o.name.standing is Standing.own], target.dates),
        "peers": len(peers),
    }
