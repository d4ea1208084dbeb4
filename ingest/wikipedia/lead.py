"""What the opening of an article says: its summary, what its subject is, and where it happened."""

import re
from collections.abc import Sequence
from functools import cached_property

from eventkb.event_names import is_dated, kind_of_name, kind_of_noun
from eventkb.ingest.wikipedia.content import Block
from eventkb.ingest.wikipedia.sentences import MAX_SENTENCE_CHARS, sentences

MAX_SUMMARY_CHARS = 600
_MAX_SENTENCES = 30

_ASIDE = re.compile(r" ?\([^()]*\)")
_COPULA = re.compile(r"\b(was|were|is|are|refers? to|will be) (?:also )?")
_PHRASE_END = re.compile(
    r"[.;:]| (?:in|on|at|of|by|for|from|to|between|during|against|that|which|who|where|when|with|near|over|"
    r"within|as|held|fought|played|\w+ing (?:the|a|an|in|on)|\w+ed (?:in|on|by|at|between|from|to|during))\b"
)
_PARTITIVE = re.compile(r"(?:one|part|the name|the code ?name|an? (?:\w+ )?(?:series|set|wave|string|number|"
    r"pair|period)) (?:of|for|given to) ")  # fmt: skip
_NAME_GOES_ON = re.compile(r" (?:[A-Z]|history)|'s")
_PLACE_CUE = re.compile(r"\b(?:in|at|near|off|outside|around|along) (?:the )?(?:(?:\w+ )?\w+ of )?$")


class Lead:
    """The paragraphs before the first heading. Nothing here comes from an infobox."""

    def __init__(self, title: str, paragraphs: Sequence[Block], categories: Sequence[str] = ()) -> None:
        self.title = title
        self.categories = categories
        self._paragraphs = paragraphs[:_MAX_SENTENCES]
        self.first_paragraph = self._split(paragraphs[0]) if paragraphs else []
        self.opening = self.first_paragraph[0] if self.first_paragraph else ""

    @cached_property
    def sentences(self) -> list[str]:
        later = (sentence for paragraph in self._paragraphs[1:] for sentence in self._split(paragraph))
        return [*self.first_paragraph, *later][:_MAX_SENTENCES]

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
        if self.definition[1].endswith((" edition", " running", " staging")):
            return "event"
        heads = (part.rpartition(" ")[2] for part in re.split(",? and |, ", self.definition[1]))
        return next((head for head in heads if kind_of_noun(head)), "")

    def summary(self) -> str:
        """As many whole sentences of the first paragraph as fit."""
        summary = self.opening
        for sentence in self.first_paragraph[1:]:
            if len(summary) + len(sentence) >= MAX_SUMMARY_CHARS:
                break
            summary += " " + sentence
        return summary

    def place(self) -> str | None:
        """The first linked name after a word such as "in" or "near", with the names that qualify it."""
        if not self._paragraphs:
            return None
        text, anchors = self._paragraphs[0][:2]
        limit = sum(len(sentence) + 1 for sentence in self.first_paragraph[:2])
        first = last = 0
        for target, start, end in anchors:
            if last and text[last:start] != ", ":
                break
            is_place = text[start].isupper() and kind_of_name(target) == "event" and not is_dated(target)
            if is_place and end <= limit and (last or _PLACE_CUE.search(text[max(0, start - 40) : start])):
                first, last = first or start, end
        return text[first:last] if last and not _NAME_GOES_ON.match(text, last) else None

    @staticmethod
    def _split(paragraph: Block) -> list[str]:
        return [sentence[:MAX_SENTENCE_CHARS] for sentence in sentences(paragraph)[:_MAX_SENTENCES]]
