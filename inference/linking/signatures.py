"""What documents are compared by. A signature depends on its document alone, never on the collection."""

import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from eventkb.dates import MONTH_NAMES
from eventkb.inference.encoder import WIDTH, Floats, embed, embed_words, unit
from eventkb.inference.linking.passages import Passages
from eventkb.inference.linking.rarity import rarity_of
from eventkb.inference.linking.words import WEEKDAYS, Word

_DATE_PARTS = ("weekdays", "months", "years")
_BAGS = ("names", "words", "word pairs", "numbers", *_DATE_PARTS)
FEATURES = (*_BAGS, *(f"other {part}" for part in _DATE_PARTS), "lead", "kind of central event")

_WORDS_READ = 400
_WORDS_READ_FOR_DATES = 100
_HALF_WEIGHT_AT = 50  # words into the article
_TERMS = {"names": 12, "words": 6, "word pairs": 8}
_ENTRY = np.dtype([("term", "<u4"), ("weight", "<f2"), ("bag", "u1")])


def sign(passages: Passages, central: Sequence[int]) -> tuple[bytes, list[str]]:
    """The signature of a document with these central chains, and the terms under which others find it."""
    document, bags = passages.document, _bags(passages)
    entries = []
    for number, name in enumerate(_BAGS):
        length = math.hypot(*bags[name].values())
        entries += [
            (zlib.crc32(term.encode()), weight / length, number) for term, weight in bags[name].items()
        ]
    mentions = [
        mention.text.lower() for chain in central[:1] for mention in (document.chains or ())[chain].mentions
    ]
    vectors = np.stack(
        [embed([" ".join(map(str, passages.lead))])[0], unit(embed_words(mentions).sum(axis=0))]
    )
    signature = np.round(vectors * 127).astype(np.int8).tobytes() + np.array(entries, _ENTRY).tobytes()
    terms = [term for name, count in _TERMS.items() for term, _ in Counter(bags[name]).most_common(count)]
    if document.date:  # so that a subject that recurs for years finds this month's reports first
        terms += [f"{term} {document.date[:7]}" for term in terms[:6]]
    return signature, terms


def compare(signatures: Sequence[bytes], rows: Sequence[int] | None = None) -> Iterator[Floats]:
    """For each of `FEATURES`, its value between the signatures at `rows` (default: all) and every one."""
    chosen = np.arange(len(signatures)) if rows is None else np.array(rows, np.intp)
    parts = [np.frombuffer(signature, _ENTRY, offset=2 * WIDTH) for signature in signatures]
    entries = np.frombuffer(b"".join(signature[2 * WIDTH :] for signature in signatures), _ENTRY)
    owners = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
    conflicts = []
    for number, name in enumerate(_BAGS):
        inside = entries["bag"] == number
        terms, columns = np.unique(entries["term"][inside], return_inverse=True)
        weights = entries["weight"][inside].astype(np.float32)
        matrix = csr_array((weights, (owners[inside], columns)), shape=(len(parts), len(terms)))
        cosines = (matrix[chosen] @ matrix.T).toarray()
        yield cosines
        if name in _DATE_PARTS:
            has_any = np.diff(matrix.indptr) > 0
            conflicts.append(np.outer(has_any[chosen], has_any) & (cosines == 0))
    yield from (conflict.astype(np.float32) for conflict in conflicts)
    packed = np.frombuffer(b"".join(signature[: 2 * WIDTH] for signature in signatures), np.int8)
    for vectors in unit(packed.reshape(-1, 2, WIDTH).astype(np.float32)).transpose(1, 0, 2):
        yield vectors[chosen] @ vectors.T


def _bags(passages: Passages) -> Mapping[str, Mapping[str, float]]:
    found = list(islice(_content_words(passages), _WORDS_READ))
    lower_case = {word.stem for word, _, _ in found if word.text.islower()}
    names = {word.stem for word, _, is_name in found if is_name} - lower_case
    rarity: defaultdict[str, float] = defaultdict(float)
    counts: defaultdict[tuple[str, str], float] = defaultdict(float)
    bags: dict[str, dict[str, float]] = {name: {} for name in _BAGS}
    for number, (word, before, _) in enumerate(found, 1):
        rarity[word.stem] = max(rarity[word.stem], rarity_of(word.text))
        weight = 1 / (1 + number / _HALF_WEIGHT_AT)
        if word.year or word.text in WEEKDAYS or word.text in MONTH_NAMES:
            if number <= _WORDS_READ_FOR_DATES:
                bags["years" if word.year else "weekdays" if word.text in WEEKDAYS else "months"][
                    word.stem
                ] = 1
        else:
            bag = "numbers" if word.stem.isdigit() else "names" if word.stem in names else "words"
            counts[bag, word.stem] += weight
        if before:
            counts["word pairs", f"{before} {word.stem}"] += weight
    for (bag, term), count in counts.items():
        bags[bag][term] = math.sqrt(count) * sum(rarity[stem] for stem in term.split())
    return bags


def _content_words(passages: Passages) -> Iterator[tuple[Word, str, bool]]:
    """Each content word, the stem right before it, and whether it looks like a name."""
    for sentence in (passages.headline, *passages.body):
        before = ""
        for word in sentence.words:
            if word.stem:
                by_position = word.opens or sentence.is_title_case
                yield (
                    word,
                    before,
                    word.is_capitalised and (not by_position or rarity_of(word.text) > 8),
                )
            before = word.stem
