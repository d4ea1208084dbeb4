"""Splits paragraphs into sentences, and gives each link the sentence that it stands in."""

import re
from bisect import bisect_right
from collections.abc import Iterator

from eventkb.ingest.wikipedia.content import Block
from eventkb.pages import Link

MAX_SENTENCE_CHARS = 1000

_BOUNDARY = re.compile(r"""[.!?]["'”’)\]]{0,3} (?=["'“‘(]?([^\W_]\w{0,11}))""")
_NEVER_LAST = re.compile(
    r"Mr|Mrs|Ms|Dr|Prof|St|Ste|Sts|Mt|Ft|Pt|Gen|Genl|Lt|Lieut|Col|Maj|Capt|Cpt|Sgt|Cpl|Pvt|Pfc|Adm|Cmdr|Cdr|"
    r"Brig|Gov|Sen|Rep|Rev|Fr|Hon|Pres|Msgr|Messrs|vs?|ca?|cf|e\.g|i\.e|a\.k\.a|"
    r"viz|lit|approx|fl|pp?|[Vv]ol|Nos|Nr|Op|Rs|[rbd]|transl|abbr"
)
_SOMETIMES_LAST = re.compile(
    r"[A-Z]|.*\.[A-Za-z]|Jr|Sr|Inc|Ltd|Co|Corp|Bros|[Nn]o|etc|al|Ave|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|Bn|Div|Regt"
)
_OPENERS = re.compile(
    "The|An|It|Its|He|She|His|Her|They|Their|This|That|These|Those|There|In|On|At|By|For|From|After|Before|"
    "During|When|While|As|However|Although|Despite|With|Some|Many|Most|Both|Later|Meanwhile|Following"
)


def sentence_starts(block: Block) -> list[int]:
    """The offset of each sentence of a block. No sentence ends inside a link."""
    text, starts = block.text, [0]
    if block.kind == "hatnote":
        return starts
    anchors = iter(block.anchors)
    anchor = next(anchors, None)
    for boundary in _BOUNDARY.finditer(text):
        stop, start = boundary.span()
        while anchor and anchor.end <= start:
            anchor = next(anchors, None)
        if boundary[1][0].islower() or (anchor and anchor.start < start):
            continue
        before = text[max(0, stop - 8) : stop]
        ends_in_long_word = len(before) == 8 and before.isalnum()
        if text[stop] != "." or ends_in_long_word or not _is_abbreviation(before, boundary[1]):
            starts.append(start)
    return starts


def sentences(block: Block) -> list[str]:
    """The sentences of a block."""
    starts = sentence_starts(block)
    ends = [*starts[1:], len(block.text)]
    return [block.text[start:end].rstrip() for start, end in zip(starts, ends, strict=True)]


def links_of(block: Block) -> Iterator[Link]:
    """The links of a block. An overlong sentence is cut to the part around its link."""
    text, _, section, subsection, kind = block
    starts = sentence_starts(block)
    starts.append(len(text) + 1)
    for target, start, end in block.anchors:
        index = bisect_right(starts, start)
        first, last = starts[index - 1], starts[index] - 1
        if last - first > MAX_SENTENCE_CHARS:
            end = min(end, start + MAX_SENTENCE_CHARS // 2)
            first, last = _window(text, first, last, start, end)
        yield Link(target, text[first:last], start - first, end - first, section, subsection, kind)


def _is_abbreviation(before: str, next_word: str) -> bool:
    word = before.rpartition(" ")[2].lstrip("(\"'“").rpartition("-")[2]
    if _NEVER_LAST.fullmatch(word):
        return True
    return bool(_SOMETIMES_LAST.fullmatch(word)) and not _OPENERS.fullmatch(next_word)


def _window(text: str, first: int, last: int, start: int, end: int) -> tuple[int, int]:
    """Whole words on both sides of a link, within its sentence."""
    margin = (MAX_SENTENCE_CHARS - (end - start)) // 2
    if start - margin > first:
        first = text.find(" ", start - margin, start) + 1 or start
    if end + margin < last:
        last = max(text.rfind(" ", end, end + margin), end)
    return first, last
