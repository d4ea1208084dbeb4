"""MEANTIME's factuality layer in CoNLL columns: triggers with certainty, polarity and tense."""

import re
from collections import defaultdict
from pathlib import Path

from eventkb.corpus import CorpusText
from eventkb.documents import Document, Realis
from eventkb.ingest.news.corpora.assembly import TokenText, build_chains
from eventkb.ingest.news.corpora.files import corpus_files, reading

_ANNOTATED_SENTENCES = 6


def load_meantime(folder: Path) -> list[CorpusText]:
    """The annotated opening of every article, each mention a chain of its own."""
    texts = []
    for path in corpus_files(folder, r".+\.xml\.conll", "MEANTIME"):
        with reading(path, "MEANTIME"):
            texts.append(_read(path))
    return texts


def _read(path: Path) -> CorpusText:
    blocks = re.split(r"\n\s*\n", path.read_text(encoding="utf-8-sig").strip())[:_ANNOTATED_SENTENCES]
    sentences = [[line.split("\t") for line in block.split("\n")] for block in blocks]
    text = TokenText([[row[1] for row in rows] for rows in sentences], has_title=True)
    positions = defaultdict(list)
    marks: dict[tuple[int, str], Realis] = {}
    for sentence, rows in enumerate(sentences):
        for position, (_, _, event, *factuality) in enumerate(rows):
            if event != "_":
                key = sentence, event[2:]
                positions[key].append(position)
                values = [column.split("-")[1] for column in factuality if column != "_"]
                if values:
                    marks[key] = "Actual" if values == ["CERTAIN", "POS", "NON_FUTURE"] else "Other"
    mentions = {key: text.mention(key[0], found) for key, found in positions.items()}
    chains, _ = build_chains(mentions, [], marks)
    name = f"meantime-{path.name.partition('_')[0]}"
    return CorpusText(document=Document(id=name, title=text.title, text=text.text, chains=chains))
