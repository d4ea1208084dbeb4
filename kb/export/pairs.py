"""Labelled pairs of events after SeRI (Ge et al. 2018), each with the sentences that link the two."""

import csv
from typing import TextIO

from eventkb import KnowledgeBase
from eventkb.batches import batches
from eventkb.text import spreadsheet_cell

_BATCH = 1000


def write_pairs(file: TextIO, kb: KnowledgeBase) -> int:
    """Labels come from stated edges and the user's rulings, never from a prediction. Returns how many."""
    writer = csv.writer(file, delimiter="\t", lineterminator="\n")
    writer.writerow(["a", "b", "label", "a_to_b", "b_to_a"])
    count = 0
    for batch in batches(kb.labels(), _BATCH):
        for row in kb.db.read("export/pair_links", pairs=[[pair.a, pair.b] for pair in batch]):
            pair = batch[row["number"]]
            writer.writerow(map(spreadsheet_cell, (pair.a, pair.b, pair.label, row["a_to_b"], row["b_to_a"])))
            count += 1
    return count
