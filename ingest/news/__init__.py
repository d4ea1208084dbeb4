"""News files and annotated corpora to documents."""
