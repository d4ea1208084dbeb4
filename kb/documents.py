"""A news article with its event-coreference chains. Raw and annotated news both give these types."""

import re
from dataclasses import dataclass
from typing import Literal, NamedTuple

from eventkb.errors import InputError

Field = Literal["title", "text"]
Realis = Literal["Actual", "Generic", "Other"]

_ISO_DAY = re.compile(r"\d{4}-\d\d-\d\d")


class Mention(NamedTuple):
    """The words that name an event: characters `start` to `end` (exclusive) of the title or the text."""

    field: Field
    start: int
    end: int
    text: str
    sentence: int  # the headline is sentence 0; the text starts at 1

    def place(self) -> tuple[bool, int, int]:
        """A key that sorts mentions in reading order."""
        return self.field == "text", self.start, self.end


@dataclass(frozen=True, slots=True, kw_only=True)
class Chain:
    """All mentions of one event, in reading order."""

    mentions: tuple[Mention, ...]
    name: str
    realis: Realis | None = None


class Relation(NamedTuple):
    """An annotated link other than coreference or sub-event, such as a temporal or a causal one."""

    source: Mention
    target: Mention
    kind: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    """A news article. `chains` is None until it has been analysed or annotated."""

    id: str
    title: str = ""
    text: str
    date: str | None = None  # ISO 8601: YYYY-MM-DD
    url: str | None = None
    chains: tuple[Chain, ...] | None = None
    sub_chains: tuple[tuple[int, int], ...] = ()  # (child, parent) as indexes into `chains`
    relations: tuple[Relation, ...] = ()

    @property
    def day(self) -> int | None:
        """The date as a day number, like an event's `start` and `end`."""
        if not self.date:
            return None
        if not (isinstance(self.date, str) and _ISO_DAY.fullmatch(self.date)):
            raise InputError(f"The date of the document {self.id} must be YYYY-MM-DD, not {self.date!r}.")
        return int(self.date.replace("-", ""))


class Choice(NamedTuple):
    """A chain chosen as the central event of its document."""

    chain: int  # an index into the document's `chains`
    mention: Mention  # the one that names the event best
    score: float


class ChainRanks(NamedTuple):
    """The four measures of a chain, and its place by each within its document. Ties run 1, 2, 2, 4."""

    chain: int  # an index into the document's `chains`
    size: int  # mentions
    stretch: int  # sentences from the first mention to the last
    position: int  # the sentence of the first mention
    enriched_size: int  # mentions plus sub-events at any depth
    size_rank: int
    stretch_rank: int
    position_rank: int
    enriched_size_rank: int


class CentralEvents(NamedTuple):
    """What a method chose for a document, best first. A rule system may choose several chains."""

    method: str
    choices: list[Choice]


class Reference(NamedTuple):
    """A link from a chain to the event that it refers to."""

    chain: int  # an index into the document's `chains`
    event: str  # its title
    confidence: float
    evidence: str
