"""Prepares news for a parser that was trained on plain prose. Every change keeps the offsets."""

import re
from collections import Counter

_WORD = re.compile(r"[^\W\d_]+")
_INNER_WORD = re.compile(r"(?<=[\w,;] )[^\W\d_]+")
_SOFT_BREAK = re.compile(r"(?<=[^\n\r])\r?\n(?=[^\n\r])")
_BREAK_IN_SENTENCE = re.compile(r"[\w,] ?\r?\n[a-z]")
_ODD_SPACES = str.maketrans("\xa0\u2009\u202f\t", "    ")
_WIDEST_WRAPPED_LINE = 120
_LONGEST_HEADLINE = 200


def as_prose(title: str, text: str) -> tuple[str, str]:
    """Title and text with wrapped lines joined and headlines in sentence case."""
    lines = _unwrap(text.translate(_ODD_SPACES)).split("\n")
    headlines = [len(line) <= _LONGEST_HEADLINE and _is_title_case(line) for line in lines]
    prose = "\n".join(line for line, headline in zip(lines, headlines, strict=True) if not headline)
    spellings = {
        word.lower(): word for word, _ in reversed(Counter(_INNER_WORD.findall(prose)).most_common())
    }
    title = title.translate(_ODD_SPACES)
    return (
        _sentence_case(title, spellings) if _is_title_case(title) else title,
        "\n".join(
            _sentence_case(line, spellings) if headline else line
            for line, headline in zip(lines, headlines, strict=True)
        ),
    )


def _unwrap(text: str) -> str:
    if _BREAK_IN_SENTENCE.search(text) and max(map(len, text.split("\n"))) <= _WIDEST_WRAPPED_LINE:
        return _SOFT_BREAK.sub(lambda found: " " * len(found[0]), text)
    return text


def _is_title_case(line: str) -> bool:
    # Title case leaves short words, and a few longer prepositions, in lower case.
    words = [w for w in _WORD.findall(line) if len(w) > 3 and w not in ("from", "into", "over", "with")]
    return len(words) > 1 and all(word[0].isupper() for word in words)


def _sentence_case(line: str, spellings: dict[str, str]) -> str:
    """Each word as the body spells it within a sentence; in lower case if the body does not say."""
    shouted = line.isupper()

    def respell(found: re.Match[str]) -> str:
        word = found[0]
        spelling = spellings.get(word.lower()) or (word.lower() if shouted or word.istitle() else word)
        if found.start() == 0:
            spelling = word[0] + spelling[1:]
        return spelling if len(spelling) == len(word) else word

    return _WORD.sub(respell, line)
