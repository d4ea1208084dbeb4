"""Joins the model-labelled offsets that ship in the package to the texts that they index."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from importlib.resources import files
from typing import Any

from eventkb.corpus import CorpusText
from eventkb.documents import Chain, Document, Field, Mention, Realis


def with_all_chains(texts: Iterable[CorpusText]) -> list[CorpusText]:
    """Those texts whose every chain is labelled, with realis and sub-events."""
    labelled = []
    for text, record in _records("chains/data/labels.jsonl", texts):
        document = text.raw
        marks: dict[int, Realis] = dict.fromkeys(record["generic"], "Generic")
        marks |= dict.fromkeys(record["other"], "Other")
        chains = (_chain(document, spans, marks.get(n, "Actual")) for n, spans in enumerate(record["chains"]))
        links = tuple((child, parent) for child, parent in record["sub_chains"])
        labelled.append(
            CorpusText(document=replace(document, chains=tuple(chains), sub_chains=links), topic=text.topic)
        )
    return labelled


def with_central_chain(texts: Iterable[CorpusText], corpus: str) -> list[CorpusText]:
    """Those texts of a corpus whose central chain is labelled, with that chain alone."""
    labelled = []
    for text, record in _records(f"central/data/labels/{corpus}.jsonl", texts):
        document = text.raw
        chain = _chain(document, [(m["field"], m["start"], m["end"]) for m in record["mentions"]], None)
        labelled.append(replace(text, document=replace(document, chains=(chain,)), annotated=None))
    return labelled


def _records(name: str, texts: Iterable[CorpusText]) -> Iterator[tuple[CorpusText, dict[str, Any]]]:
    lines = files("eventkb.inference").joinpath(name).read_text(encoding="utf-8").splitlines()
    records = {record["id"]: record for record in map(json.loads, lines)}
    return ((text, records[text.document.id]) for text in texts if text.document.id in records)


def _chain(document: Document, spans: list[tuple[Field, int, int]], realis: Realis | None) -> Chain:
    # Training takes sentence numbers from the parse.
    mentions = tuple(Mention(f, start, end, getattr(document, f)[start:end], 0) for f, start, end in spans)
    return Chain(mentions=mentions, name=mentions[0].text, realis=realis)
