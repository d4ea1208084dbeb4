"""Writes the graph to files that other tools read, row by row, in bounded memory."""

from eventkb.export.files import ExportFormat, export

__all__ = ["ExportFormat", "export"]
