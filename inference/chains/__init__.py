"""Event chains from raw text: triggers, coreference, realis and sub-events."""

from eventkb.inference.chains.analysis import Analysis, analyse

__all__ = ["Analysis", "analyse"]
