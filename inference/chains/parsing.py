"""A document parsed and encoded once, for every model that reads it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from spacy.language import Language
from spacy.tokens import Doc, Token

from eventkb.documents import Document, Field, Mention
from eventkb.event_names import kind_of_noun
from eventkb.inference.chains.casing import as_prose
from eventkb.inference.encoder import WIDTH, Floats, encode_sentence, unit
from eventkb.inference.language import load_language

Indexes = NDArray[np.intp]

_BATCH_CHARACTERS = 20_000
_LONGEST_HYPHENATED = 3  # words
# spaCy splits at every hyphen, which leaves "sit-in" and "by-election" without a noun.
_ONE_WORD = re.compile(
    r"(?<![\w-])(?:[a-z]+-(?:in|out|off|up|down|over|back|through)s?|(?:by|re|cease|counter)-[a-z]+)(?![\w-])",
    re.IGNORECASE,
)


class Parse:
    """The tokens of the title and then the text; every array here has one row a token unless it says not."""

    def __init__(self, document: Document, title: Doc, text: Doc) -> None:
        self.document, self.title, self.text = document, title, text
        self.tokens: list[Token] = [*title, *text]
        self.words = [token.text for token in self.tokens]
        self.lemmas = [token.lemma_.lower() for token in self.tokens]
        self.starts = [token.idx for token in self.tokens]
        self.governors: Indexes = np.array([self.index(token.head) for token in self.tokens], np.intp)

        breaks = [len(title) + sentence.start for sentence in text.sents if not sentence.text.isspace()]
        bounds = [0, len(title), *breaks[1:], len(self.tokens)]
        self.sentences: Indexes = np.repeat(np.arange(len(bounds) - 1), np.diff(bounds))
        self.vectors = np.zeros((len(self.tokens), WIDTH), np.float32)
        self.sentence_vectors = np.zeros((len(bounds) - 1, WIDTH), np.float32)  # one row a sentence
        for number, (start, end) in enumerate(pairwise(bounds)):
            self.vectors[start:end], self.sentence_vectors[number] = encode_sentence(self.words[start:end])

    @cached_property
    def kinds(self) -> list[str]:
        """The kind of event that each word can name, if any."""
        return [kind_of_noun(word) or "" for word in self.words]

    def vectors_of(self, groups: list[list[int]]) -> Floats:
        """One unit vector for each group of tokens; zero for an empty group."""
        tokens, ends = [token for group in groups for token in group], np.cumsum([0, *map(len, groups)])
        shape = len(groups), len(self.tokens)
        return unit(csr_array((np.ones(len(tokens), np.float32), tokens, ends), shape) @ self.vectors)

    def index(self, token: Token) -> int:
        """The place of a token in `tokens`."""
        return token.i if token.doc is self.title else len(self.title) + token.i

    def field(self, index: int) -> Field:
        """Where a token stands."""
        return "title" if index < len(self.title) else "text"

    def mention(self, index: int) -> Mention:
        """The mention that a token heads: the whole of "sit-in", and "broke out" with its particle."""
        token = self.tokens[index]
        doc, first, last = token.doc, token.i, token.i
        while last - first < 2 * (_LONGEST_HYPHENATED - 1):
            if _joins(doc, last + 1):
                last += 2
            elif _joins(doc, first - 1):
                first -= 2
            else:
                break
        if first == last < len(doc) - 1 and doc[last + 1].dep_ == "prt" and doc[last + 1].head == token:
            last += 1
        field = self.field(index)
        start, end = doc[first].idx, doc[last].idx + len(doc[last])
        return Mention(
            field, start, end, getattr(self.document, field)[start:end], int(self.sentences[index])
        )

    def head(self, field: Field, start: int, end: int) -> int:
        """The token that heads a span of characters."""
        low, high = (0, len(self.title)) if field == "title" else (len(self.title), len(self.tokens))
        first = max(low, bisect_right(self.starts, start, low, high) - 1)
        span = range(first, max(first + 1, bisect_right(self.starts, end - 1, low, high)))

        def fitness(index: int) -> tuple[bool, bool, bool, int]:
            token = self.tokens[index]
            governs = token.dep_ == "ROOT" or int(self.governors[index]) not in span
            return token.pos_ in ("VERB", "NOUN", "PROPN", "ADJ"), governs, token.pos_ == "VERB", index

        return max(span, key=fitness)

    def heads(self, mentions: Iterable[Mention]) -> Indexes:
        """The head token of each mention."""
        return np.array([self.head(m.field, m.start, m.end) for m in mentions], np.intp)


def parse(documents: Iterable[Document]) -> Iterator[Parse]:
    """Parse documents a batch at a time, in order."""
    for batch in _batches(documents):
        language = load_language()
        fields = [_tokenize(language, field) for d in batch for field in as_prose(d.title, d.text)]
        parsed = iter(list(language.pipe(fields, batch_size=len(fields))))
        for document in batch:
            yield Parse(document, next(parsed), next(parsed))


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch, size = [], 0
    for document in documents:
        batch.append(document)
        size += len(document.title) + len(document.text) + 1
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _tokenize(language: Language, text: str) -> Doc:
    doc: Doc = language.tokenizer(text)
    with doc.retokenize() as retokenizer:
        for found in _ONE_WORD.finditer(text):
            if (span := doc.char_span(*found.span())) is not None and len(span) > 1:
                retokenizer.merge(span)
    _break_at_lines(doc)
    return doc


def _break_at_lines(doc: Doc) -> None:
    """Start a sentence on each line, also after a heading without a full stop."""
    # As an array: setting a token's `is_sent_start` scans the whole document each time.
    starts = np.zeros(len(doc), np.uint64)
    starts[:1] = 1
    for index in np.flatnonzero(doc.to_array("IS_SPACE")[:-1]).tolist():
        starts[index + 1] = "\n" in doc[index].text
    doc.from_array(["SENT_START"], starts)  # type: ignore[arg-type]


def _joins(doc: Doc, index: int) -> bool:
    """Whether the token at `index` is a hyphen within a word."""
    if not 0 < index < len(doc) - 1 or doc[index].text != "-":
        return False
    before, after = doc[index - 1], doc[index + 1]
    return not (before.whitespace_ or doc[index].whitespace_) and before.is_alpha and after.is_alpha
