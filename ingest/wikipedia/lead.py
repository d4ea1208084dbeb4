"""What the opening of an article says: its summary, what its subject is, and when and where it happened."""

import re
from collections.abc import Sequence
from functools import cached_property

from eventkb.date_text import find_dates, locate_dates
from eventkb.dates import Date, DateSpan
from eventkb.event_names import is_dated, kind_of_name, kind_of_noun
from eventkb.ingest.wikipedia.content import Block
from eventkb.ingest.wikipedia.sentences import MAX_SENTENCE_CHARS, sentences

MAX_SUMMARY_CHARS = 600
_MAX_SENTENCES = 30

OCCURRENCE = (
    r"took place|takes place|taking place|occurr?ed|happened|broke out|erupted|struck|crashed|"
    r"(?:was|were|being|be) (?:\w+ )?(?:held|fought|contested|staged|waged|launched|played|run)"
)
_ASIDE = re.compile(r" ?\([^()]*\)")
_COPULA = re.compile(r"\b(was|were|is|are|refers? to|will be) (?:also )?")
_PHRASE_END = re.compile(
    r"[.;:]| (?:in|on|at|of|by|for|from|to|between|during|against|that|which|who|where|when|with|near|over|"
    r"within|as|held|fought|played|\w+ing (?:the|a|an|in|on)|\w+ed (?:in|on|by|at|between|from|to|during))\b"
)
_PARTITIVE = re.compile(r"(?:one|part|the name|the code ?name|an? (?:\w+ )?(?:series|set|wave|string|number|"
    r"pair|period)|the (?:\w+[ -]){1,3}(?:edition|running|staging|season)) (?:of|for|given to) ")  # fmt: skip
_BEGINS = re.compile(r"\b(?:began|begun|beginning|start(?:ed|ing)|broke out|erupted|launched|commenc\w+)\b")
_ENDS = re.compile(r"\b(?:ended|ending|concluded|concluding|lasted until|until|finished)\b")
_ONGOING = re.compile(r"\b(?:is|are) (?:an? |the )?(?:\w+ )?ongoing\b")
_COMPARISON = re.compile(r"\b(?:since|until|after|before|following|than)(?: [\w'-]+){0,6} \(?$")
_PLACE_CUE = re.compile(r"\b(?:in|at|near|off|outside|around) (?:the )?(?:(?:\w+ )?\w+ of )?$")
_CATEGORY_YEAR = re.compile(r"^(\d{3,4}(?: BC)?) |\bin (\d{1,4}(?: BC)?)$")


class Lead:
    """The paragraphs before the first heading. Nothing here comes from an infobox."""

    def __init__(self, title: str, paragraphs: Sequence[Block], categories: Sequence[str] = ()) -> None:
        self.title = title
        self.categories = categories
        self._paragraphs = paragraphs[:_MAX_SENTENCES]
        self._first = self._split(paragraphs[0]) if paragraphs else []
        self.opening = self._first[0] if self._first else ""

    @cached_property
    def sentences(self) -> list[str]:
        later = (sentence for paragraph in self._paragraphs[1:] for sentence in self._split(paragraph))
        return [*self._first, *later][:_MAX_SENTENCES]

    @cached_property
    def definition(self) -> tuple[str, str]:
        """The verb and the noun phrase of "X was a naval battle in …", or two empty strings."""
        opening = _ASIDE.sub("", _ASIDE.sub("", self.opening))
        if not (copula := _COPULA.search(opening)):
            return "", ""
        rest = opening[copula.end() :]
        if partitive := _PARTITIVE.match(rest):
            rest = rest[partitive.end() :]
        return copula[1], _PHRASE_END.split(rest, maxsplit=1)[0]

    @cached_property
    def defining_noun(self) -> str:
        """The head of the definition if it can name an event, else ""."""
        heads = (part.rpartition(" ")[2] for part in re.split(",? and |, ", self.definition[1]))
        return next((head for head in heads if kind_of_noun(head)), "")

    def summary(self) -> str:
        """As many whole sentences of the first paragraph as fit."""
        summary = self.opening
        for sentence in self._first[1:]:
            if len(summary) + len(sentence) >= MAX_SUMMARY_CHARS:
                break
            summary += " " + sentence
        return summary

    def place(self) -> str | None:
        """The first linked name after a word such as "in" or "near", with the names that qualify it."""
        if not self._paragraphs:
            return None
        text, anchors = self._paragraphs[0][:2]
        limit = sum(len(sentence) + 1 for sentence in self._first[:2])
        first = last = 0
        for target, start, end in anchors:
            if last and text[last:start] != ", ":
                break
            is_place = text[start].isupper() and kind_of_name(target) == "event" and not is_dated(target)
            if is_place and end <= limit and (last or _PLACE_CUE.search(text[max(0, start - 40) : start])):
                first, last = first or start, end
        return (
            text[first:last]
            if last and not re.match(r" (?:[A-Z]|history)|'s", text[last : last + 8])
            else None
        )

    def dates(self) -> DateSpan | None:
        """When the event took place, as precisely as the title and the lead agree on."""
        titled = next(iter(find_dates(self.title)), None)
        span = self._stated_dates(titled) or titled or self._category_years()
        if span is None:
            return None
        if _ONGOING.search(self.opening):
            return DateSpan(span.start, None, span.approximate)
        if titled and span.last_day // 10000 < titled.last_day // 10000 and titled.start.month is None:
            return DateSpan(span.start, titled.end, span.approximate)
        return span

    @staticmethod
    def _split(paragraph: Block) -> list[str]:
        return [sentence[:MAX_SENTENCE_CHARS] for sentence in sentences(paragraph)[:_MAX_SENTENCES]]

    def _category_years(self) -> DateSpan | None:
        found = (_CATEGORY_YEAR.search(category) for category in self.categories)
        years = [span.start.year for year in found if year for span in find_dates(f"in {year[1] or year[2]}")]
        return DateSpan(Date(min(years)), Date(max(years))) if years else None

    def _stated_dates(self, titled: DateSpan | None) -> DateSpan | None:
        best: DateSpan | None = None
        open_start = False
        for index, sentence in enumerate(self.sentences):
            known = best or titled
            year = known.start.year if known and known.end and known.end.year == known.start.year else None
            for start, _, span in locate_dates(sentence, year=year):
                before = sentence[max(0, start - 60) : start]
                if titled and not span.overlaps(titled):
                    continue
                if best and open_start and _ENDS.search(before) and span.last_day > best.last_day:
                    return DateSpan(best.start, span.end, best.approximate)
                if span.start.day is None and _COMPARISON.search(before):
                    continue
                if best is None or _refines(span, best, index):
                    best, open_start = span, span.start == span.end and bool(_BEGINS.search(before))
        return best


def _refines(span: DateSpan, vague: DateSpan, sentence: int) -> bool:
    """Whether a later mention is the same span given more precisely."""
    order = ("year", "month", "day")
    finer = order.index(span.start.precision) > order.index(vague.start.precision)
    if not finer or not span.overlaps(vague) or sentence > 3:
        return False
    return vague.start == vague.end or (span.start != span.end and span.start.year == vague.start.year)
