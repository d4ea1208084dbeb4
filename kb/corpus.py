"""A text of an annotated corpus: what training and evaluation need beside the document."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from eventkb.documents import Document, Field


class Passage(NamedTuple):
    """Characters `start` to `end` (exclusive) of the title or the text."""

    field: Field
    start: int
    end: int


@dataclass(frozen=True, slots=True, kw_only=True)
class CorpusText:
    """A document with its gold chains."""

    document: Document
    topic: int | None = None
    story: str | None = None  # each ECB+ topic holds two: "36ecb" and "36ecbplus"
    annotated: tuple[Passage, ...] | None = None  # where every event is marked; None: everywhere
    climax: tuple[int, ...] = ()  # indexes into the chains

    @property
    def raw(self) -> Document:
        """The document as a user would bring it."""
        return replace(self.document, chains=None, sub_chains=(), relations=())

    def is_annotated(self, field: Field, offset: int) -> bool:
        """Whether an event at this character would have been marked."""
        return self.annotated is None or any(
            passage.field == field and passage.start <= offset < passage.end for passage in self.annotated
        )
