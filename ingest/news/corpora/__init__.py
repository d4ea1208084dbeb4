"""Annotated corpora in their own formats: one file as a document, or a whole folder for evaluation."""

from eventkb.ingest.news.corpora.casie import load_casie
from eventkb.ingest.news.corpora.ecb import DEV_TOPICS, TEST_TOPICS, load_ecbplus, load_eventstoryline
from eventkb.ingest.news.corpora.formats import read_annotated
from eventkb.ingest.news.corpora.hieve import load_hieve
from eventkb.ingest.news.corpora.meantime import load_meantime
from eventkb.ingest.news.corpora.tdg import load_tdg

__all__ = [
    "DEV_TOPICS",
    "TEST_TOPICS",
    "load_casie",
    "load_ecbplus",
    "load_eventstoryline",
    "load_hieve",
    "load_meantime",
    "load_tdg",
    "read_annotated",
]
