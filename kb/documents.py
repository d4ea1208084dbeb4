"""A news article with its event-coreference chains. Raw and annotated news both give these types."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Field = Literal["title", "text"]
Realis = Literal["Actual", "Generic", "Other"]


class Mention(NamedTuple):
    """The words that name an event: characters `start` to `end` (exclusive) of the title or the text."""

    field: Field
    start: int
    end: int
    text: str
    sentence: int  # the headline is sentence 0; the text starts at 1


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
