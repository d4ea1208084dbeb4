"""News files and annotated corpora to documents."""

from eventkb.ingest.news.files import Paths, read_arrivals, read_documents
from eventkb.ingest.news.records import Columns

__all__ = ["Columns", "Paths", "read_arrivals", "read_documents"]
