"""CASIE: cyber-security events with realis, grouped into hoppers."""

import json
import re
from pathlib import Path
from typing import Any

from eventkb.corpus import CorpusText
from eventkb.documents import Document, Realis
from eventkb.ingest.news.corpora.assembly import OffsetText, build_chains
from eventkb.ingest.news.corpora.files import corpus_files, reading

_REALIS: dict[str, Realis] = {
    "Actual": "Actual",
    "Generic": "Generic",
    "General": "Generic",
    "Other": "Other",
}


def load_casie(folder: Path) -> list[CorpusText]:
    """Every article below the folder, each mention a chain of its own: CASIE marks realis by mention."""
    texts = []
    for path in corpus_files(folder, r"\d+\.json", "CASIE"):
        with reading(path, "CASIE"):
            texts.append(
                CorpusText(document=read_casie(json.loads(path.read_bytes()), path.stem, hoppers=False))
            )
    return texts


def read_casie(record: dict[str, Any], name: str, *, hoppers: bool = True) -> Document:
    """One article; a hopper is a chain."""
    text = OffsetText(record["content"])
    groups = [hopper["events"] for hopper in record["cyberevent"].get("hopper", [])]
    mentions, marks = {}, {}
    for group, events in enumerate(groups):
        for number, event in enumerate(events):
            if mention := text.listed(event["nugget"]["startOffset"], event["nugget"]["text"], name):
                mentions[group, number] = mention
                if event.get("realis") in _REALIS:
                    marks[group, number] = _REALIS[event["realis"]]
    links = [[(group, number) for number in range(len(events))] for group, events in enumerate(groups)]
    info = record.get("info", {})
    date = re.fullmatch(r"(\d{4})_(0[1-9]|1[0-2])_(0[1-9]|[12]\d|3[01])", info.get("date") or "")
    return Document(
        id=f"casie-{name}",
        title=(info.get("title") or "").strip(),
        text=record["content"],
        date="-".join(date.groups()) if date else None,
        url=info.get("link") or None,
        chains=build_chains(mentions, links if hoppers else [], marks)[0],
    )
