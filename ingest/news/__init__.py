"""News files and annotated corpora to documents."""

from eventkb.ingest.news.files import read_arrivals, read_documents
from eventkb.ingest.news.records import Columns

__all__ = ["Columns", "read_arrivals", "read_documents"]
