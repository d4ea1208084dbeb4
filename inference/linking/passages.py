"""A document as the linker sees it: each mention among the words and dates of its sentence."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import pairwise

from eventkb.dates import DateSpan
from eventkb.documents import Document, Field, Mention
from eventkb.inference.linking.times import day_span, stated_dates, year_span
from eventkb.inference.linking.words import WEEKDAYS, Word, sentences, words

_LEAD_WORDS = 60
_JUST_NOW = re.compile(rf"\b(?:{'|'.join(WEEKDAYS)}|[Tt]oday|[Yy]esterday|tonight|overnight|this \w+ing)\b")
_BREAK = re.compile(r"[,;:()\[\]\"“”—]")
_LOOKING_BACK = re.compile(
    r"anniversar|years (?:ago|after|since|later|on)|decades|centur|centen|veteran|commemorat|remember|"
    r"memorial|histor|re-?enact|archaeolog|archive",
    re.IGNORECASE,
)
_YEARS = re.compile(r"\b(?:1\d{3}|20\d\d)\b")


class Sentence:
    """A headline or a sentence of the text."""

    def __init__(self, field: Field, text: str, start: int, end: int, year: int | None) -> None:
        self.field = field
        self.text = text  # the whole field, which the offsets of words index
        self._span = start, end
        self._year = year

    @cached_property
    def words(self) -> list[Word]:
        return words(self.text, *self._span)

    @cached_property
    def dates(self) -> list[DateSpan]:
        return stated_dates(self.text, self.words, self._year)

    @cached_property
    def is_title_case(self) -> bool:
        long = [word.text for word in self.words if word.stem and word.text.isalpha()]
        return len(long) > 3 and sum(text[0].isupper() for text in long) > 0.9 * len(long)

    @cached_property
    def stems(self) -> frozenset[str]:
        return frozenset(word.stem for word in self.words) - {""}

    def neighbour(self, index: int, direction: int) -> Word | None:
        """The word before (-1) or after (1) another, unless punctuation parts them."""
        other = index + direction
        if 0 <= other < len(self.words) and min(index, other) not in self.breaks:
            return self.words[other]
        return None

    def word_before(self, index: int) -> str:
        """The word before another in lower case, "the" aside."""
        before = [word.text.lower() for word in self.words[max(index - 2, 0) : index]]
        return next((text for text in reversed(before) if text != "the"), "")

    @cached_property
    def breaks(self) -> set[int]:
        """The indexes of the words that punctuation follows."""
        pairs = enumerate(pairwise(self.words))
        return {index for index, (one, other) in pairs if _BREAK.search(self.text, one.end, other.start)}

    @property
    def says_just_now(self) -> bool:
        return bool(_JUST_NOW.search(self.text, *self._span))

    def positions(self, mention: Mention) -> range:
        """The indexes of the words of a mention."""
        first = bisect_right(self.words, mention.start, key=lambda word: word.end)
        return range(first, bisect_right(self.words, mention.end - 1, key=lambda word: word.start))

    def __str__(self) -> str:
        return self.text[slice(*self._span)].strip()


class Passages:
    """The sentences of a document, read only as far as they are asked for."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.published = day_span(document.date) if document.date else None
        year = self.published.start.year if self.published else None
        spans = sentences(document.text)
        self._starts = [start for start, _ in spans]
        self.headline = Sentence("title", document.title, 0, len(document.title), year)
        self.body = [Sentence("text", document.text, *span, year) for span in spans]

    def at(self, field: Field, offset: int) -> Sentence:
        return self.headline if field == "title" else self.body[bisect_right(self._starts, offset) - 1]

    def name_around(self, mention: Mention) -> set[str]:
        """The proper words and years that stand on either side of a mention."""
        sentence = self.at(mention.field, mention.start)
        own = sentence.positions(mention)
        name = set()
        for direction, index in ((-1, own[0]), (1, own[-1])) if own and not sentence.is_title_case else ():
            while word := sentence.neighbour(index, direction):
                if word.year or (word.is_capitalised and not word.opens):
                    name.add(word.stem)
                elif not (direction > 0 and word.text in ("of", "at", "on", "against", "between", "the")):
                    break
                index += direction
        return name

    @cached_property
    def lead(self) -> list[Sentence]:
        """The headline and the first sentences."""
        lead, count = [self.headline], 0
        for sentence in self.body:
            if count >= _LEAD_WORDS:
                break
            lead.append(sentence)
            count += len(sentence.words)
        return lead

    @cached_property
    def opening_stems(self) -> frozenset[str]:
        """The words of the headline and the lead."""
        return frozenset().union(*(sentence.stems for sentence in self.lead))

    def recalls(self, dates: DateSpan) -> bool:
        """Whether the document names a year of these dates."""
        return any(dates.overlaps(year_span(year)) for year in self._years)

    @cached_property
    def _years(self) -> set[int]:
        return set(map(int, _YEARS.findall(f"{self.document.title} {self.document.text}")))

    @cached_property
    def says_just_now(self) -> bool:
        """Whether the lead speaks of these days: "on Monday", "yesterday"."""
        return any(sentence.says_just_now for sentence in self.lead)

    @property
    def is_news(self) -> bool:
        return bool(self.published or self.says_just_now)

    def dates_the_past(self, sentence: Sentence) -> bool:
        """Whether a sentence has a date from before the year of publication."""
        published = self.published
        return any(not published or span.start.year < published.start.year for span in sentence.dates)

    @cached_property
    def looks_back(self) -> bool:
        """Whether the document speaks of the past as past: of an anniversary, say, or of veterans."""
        return bool(_LOOKING_BACK.search(f"{self.document.title} {self.document.text}"))
