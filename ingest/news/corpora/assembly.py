"""Builds mentions and chains from what the corpora give: tokens or offsets, and links."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

from eventkb.corpus import Passage
from eventkb.documents import Chain, Field, Mention, Realis
from eventkb.progress import log

Key = TypeVar("Key", bound=Hashable)

_SENTENCE_BREAK = re.compile(
    r"""(?<!\b[A-Z])(?<!\b[DM][rs])(?<!\bMrs)[.!?]["'”’)]*\s+(?=["“‘(]?[A-Z])|\n\s*"""
)
_CLOSES = re.compile(r"""[,.;:!?%)\]”’]+|''|['’](?:s|re|ve|d|ll|m)?|n['’]t""", re.IGNORECASE)
_OPENS = frozenset(["(", "[", "$", "£", "€", "#", "“", "‘", "``", "`"])
_CONTRACTIONS = frozenset(["s", "t", "re", "ve", "d", "ll", "m"])


class TokenText:
    """A tokenised article written out as prose again, one sentence a line."""

    def __init__(self, sentences: Sequence[Sequence[str]], *, has_title: bool) -> None:
        self._first = 0 if has_title else 1
        self._tokens: list[list[tuple[int, int]]] = []
        self.passages: list[Passage] = []
        lines: dict[Field, list[str]] = {"title": [], "text": []}
        offset = 0
        for number, words in enumerate(sentences, self._first):
            line, spans = _write_sentence(words)
            field: Field = "text" if number else "title"
            lines[field].append(line)
            self._tokens.append([(offset + start, offset + end) for start, end in spans])
            self.passages.append(Passage(field, offset, offset + len(line)))
            offset += len(line) + 1 if number else 0
        self.title, self.text = "".join(lines["title"]), "\n".join(lines["text"])

    def mention(self, sentence: int, positions: Iterable[int]) -> Mention:
        """The mention of these tokens; of a discontinuous one ("took them on"), the first stretch."""
        wanted = set(positions)
        first = last = min(wanted)
        while last + 1 in wanted:
            last += 1
        start, end = self._tokens[sentence][first][0], self._tokens[sentence][last][1]
        field = self.passages[sentence].field
        words = (self.title if field == "title" else self.text)[start:end]
        return Mention(field, start, end, words, sentence + self._first)


class OffsetText:
    """An article whose annotations are character offsets, without sentence numbers."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._breaks = [found.end() for found in _SENTENCE_BREAK.finditer(text)]

    def mention(self, start: int, words: str) -> Mention | None:
        """The words at or right beside an offset, which the corpora often miss by one."""
        for shifted in (start + shift for shift in (0, -1, 1, -2, 2)):
            if words and shifted >= 0 and self._text.startswith(words, shifted):
                sentence = 1 + bisect_right(self._breaks, shifted)
                return Mention("text", shifted, shifted + len(words), words, sentence)
        return None

    def listed(self, start: object, words: str, name: str) -> Mention | None:
        """As `mention`, for an offset as a file spells it; a mention that is not there is reported."""
        offset = re.fullmatch(r"\s*(\d+)(?:\.0+)?\s*", str(start))
        if not offset:
            raise ValueError(f"the offset of {words!r} is {start!r}, not a whole number")
        mention = self.mention(int(offset[1]), words)
        if mention is None:
            log.warning("%s: the mention %r is not at offset %s, and is left out.", name, words, offset[1])
        return mention


def build_chains(
    mentions: Mapping[Key, Mention],
    links: Iterable[Iterable[Key]],
    realis: Mapping[Key, Realis] | None = None,
) -> tuple[tuple[Chain, ...], dict[Key, int]]:
    """The chains that groups of coreferent keys form, in reading order, and the chain of each key."""
    neighbours = defaultdict(list)
    for link in links:
        group = [mentions[key] for key in link if key in mentions]
        for other in group[1:]:
            neighbours[group[0]].append(other)
            neighbours[other].append(group[0])
    marks = {mentions[key]: mark for key, mark in (realis or {}).items() if key in mentions}
    chains: list[Chain] = []
    chain_of: dict[Mention, int] = {}
    for first in sorted(mentions.values(), key=Mention.place):
        if first in chain_of:
            continue
        chain_of[first] = len(chains)
        members = [first]
        for member in members:
            for other in neighbours[member]:
                if other not in chain_of:
                    chain_of[other] = len(chains)
                    members.append(other)
        members.sort(key=Mention.place)
        votes = Counter(marks[member] for member in members if member in marks)
        mark = votes.most_common(1)[0][0] if votes else None
        chains.append(Chain(mentions=tuple(members), name=first.text, realis=mark))
    return tuple(chains), {key: chain_of[mention] for key, mention in mentions.items()}


def _write_sentence(words: Sequence[str]) -> tuple[str, list[tuple[int, int]]]:
    pieces, spans, length = [], [], 0
    quoted = opened = False
    for index, word in enumerate(words):
        closes_quote = word == '"' and quoted
        if index and not (opened or closes_quote or _touches(words, index)):
            pieces.append(" ")
            length += 1
        quoted ^= word.count('"') % 2 == 1
        opened = word in _OPENS or (word == '"' and quoted)
        pieces.append(word)
        spans.append((length, length + len(word)))
        length += len(word)
    return "".join(pieces), spans


def _touches(words: Sequence[str], index: int) -> bool:
    """Whether a token was written without a space before it."""
    word, before, earlier = words[index], words[index - 1], words[index - 2] if index > 1 else ""
    after = words[index + 1] if index + 1 < len(words) else ""
    return bool(
        _CLOSES.fullmatch(word)
        or (word == "-" and before[-1:].isalnum() and after[:1].isalnum())
        or (before == "-" and earlier[-1:].isalnum() and word[:1].isalnum())
        or (before in ("'", "’") and word in _CONTRACTIONS)
        or (before in (".", ":") and earlier.isdigit() and word[:1].isdigit())
        or (before == "," and earlier.isdigit() and word.isdigit() and len(word) == 3)
        or (before == "." and len(earlier) == len(word) == 1 and word.isalpha() and after == ".")
    )
