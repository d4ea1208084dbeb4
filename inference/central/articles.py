"""Parsed articles with known central mentions, turned into what the models learn from."""

from collections.abc import Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from eventkb.corpus import CorpusText
from eventkb.documents import Document, Mention
from eventkb.inference.central.evidence import Evidence, likely_heads
from eventkb.inference.central.regroup import overlap
from eventkb.inference.chains import triggers
from eventkb.inference.chains.examples import Example
from eventkb.inference.chains.parsing import Parse
from eventkb.inference.chains.training import Corpora, train_triggers
from eventkb.progress import step

Marks = NDArray[np.bool_]


class Article(NamedTuple):
    """A parsed training article."""

    parse: Parse
    text: CorpusText  # with the central chain alone
    annotated: CorpusText | None  # the same article as a corpus of triggers has it

    @property
    def central(self) -> Sequence[Mention]:
        """The mentions of the central event."""
        return central_mentions(self.text)

    @property
    def story(self) -> int:
        """A number that articles share when they retell one story, so that they are held out together."""
        return crc32(str(self.text.topic or self.text.document.id).encode())


class Labelled(NamedTuple):
    """An article's candidates, with a mark on those that are central mentions."""

    evidence: Evidence
    central: Marks
    mentions: int  # central ones, candidates or not
    story: int
    stripped: bool  # of its headline


def central_mentions(text: CorpusText) -> list[Mention]:
    """The mentions of a text's climax chains or, where the central chain is its only one, of that."""
    chains = text.document.chains or ()
    return [mention for number in text.climax or [0] for mention in chains[number].mentions]


def central_chains(document: Document, gold: Sequence[Mention]) -> list[int]:
    """The predicted chain that holds most of the gold mentions, if any holds one."""
    held = [sum(overlap(m, g) for m in chain.mentions for g in gold) for chain in document.chains or ()]
    return [held.index(max(held))] if any(held) else []


def label_candidates(articles: Sequence[Article]) -> list[Labelled]:
    """Each article with and without its headline.

    The shipped trigger model has learned these articles' central mentions, so its scores would give them
    away. Each half of the articles is scored by a trigger model that is trained on the other half.
    """
    labelled = []
    with step("Finding candidates", len(articles)) as advance:
        for half in range(2):
            rest = [article for article in articles if article.story % 2 != half]
            annotated = [Example(a.annotated, a.parse) for a in rest if a.annotated]
            finder = train_triggers(Corpora(annotated, [], [], [Example(a.text, a.parse) for a in rest]))
            for article in articles:
                if article.story % 2 == half:
                    labelled += _both_ways(article, triggers.probabilities(article.parse, finder))
                    advance(1)
    return labelled


def _both_ways(article: Article, trigger_scores: NDArray[np.float32]) -> list[Labelled]:
    parse, ways = article.parse, []
    heads = likely_heads(parse, trigger_scores)
    for stripped in (False, True) if len(parse.title) else (False,):
        gold = parse.heads(m for m in article.central if not (stripped and m.field == "title"))
        if len(gold) and (heads >= stripped * len(parse.title)).any():
            evidence = Evidence(parse, trigger_scores, heads, headline=not stripped)
            ways.append(Labelled(evidence, np.isin(evidence.heads, gold), len(gold), article.story, stripped))
    return ways
