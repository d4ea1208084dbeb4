"""Parsed texts with what their annotation says, and no more than it says."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from eventkb.corpus import CorpusText
from eventkb.documents import Realis
from eventkb.inference.chains.analysis import in_reading_order
from eventkb.inference.chains.parsing import Indexes, Parse, parse
from eventkb.progress import step


class Gold(NamedTuple):
    """The annotated mentions of a text, in reading order."""

    heads: Indexes
    chain_of: Indexes
    realis: list[Realis | None]


class Example(NamedTuple):
    """A corpus text and its parse."""

    text: CorpusText
    parse: Parse

    def annotated(self, tokens: Indexes) -> Indexes:
        """The positions in `tokens` of those that stand in fully annotated sentences."""
        field, starts = self.parse.field, self.parse.starts
        return np.flatnonzero(
            [self.text.is_annotated(field(token), starts[token]) for token in tokens.tolist()]
        )

    def gold(self, *, everywhere: bool = False) -> Gold:
        """The mentions in fully annotated sentences, or `everywhere`; one a head word."""
        chains = self.text.document.chains or ()
        mentions, chain_of = in_reading_order(chains)
        heads, first = np.unique(self.parse.heads(mentions), return_index=True)
        kept = np.arange(len(heads)) if everywhere else self.annotated(heads)
        chain_of = chain_of[first[kept]]
        return Gold(heads[kept], chain_of, [chains[chain].realis for chain in chain_of])


def parse_texts(texts: Sequence[CorpusText], corpus: str) -> list[Example]:
    """Parse a corpus, showing progress."""
    examples = []
    with step(f"Parsing {corpus}", len(texts)) as advance:
        for text, parsed in zip(texts, parse(text.raw for text in texts), strict=True):
            examples.append(Example(text, parsed))
            advance(1)
    return examples
