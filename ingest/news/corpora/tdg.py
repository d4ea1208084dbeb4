"""The Wikinews articles of the temporal dependency corpus (Yao et al. 2020). Only their text is read."""

import html
import re
from pathlib import Path

from eventkb.corpus import CorpusText
from eventkb.documents import Document
from eventkb.ingest.news.corpora.assembly import TokenText
from eventkb.ingest.news.corpora.files import corpus_files, reading

_ARTICLE = re.compile(r'<doc id="(\d+)"[^\n]* title="([^\n]*?)">[^\n]*:SNT_LIST\n(.*?)\nEDGE_LIST', re.DOTALL)
_TREEBANK = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "``": "“", "''": "”", "--": "—"}


def load_tdg(folder: Path) -> list[CorpusText]:
    """Every article, as prose again and without the date line that the corpus puts first."""
    texts = []
    for path in corpus_files(folder, r"(train|dev|test)\.txt", "TDG"):
        with reading(path, "TDG"):
            for number, title, body in _ARTICLE.findall(path.read_text(encoding="utf-8-sig")):
                sentences = [[_TREEBANK.get(w, w) for w in line.split()] for line in body.split("\n")[1:]]
                text = TokenText(sentences, has_title=False).text
                texts.append(
                    CorpusText(document=Document(id=f"tdg-{number}", title=html.unescape(title), text=text))
                )
    return texts
