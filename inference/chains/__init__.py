"""Event chains from raw text: triggers, coreference, realis and sub-events."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from eventkb.inference.chains.analysis import Analysis, analyse

__all__ = ["Analysis", "analyse"]


def __getattr__(name: str) -> Any:
    # On demand, so that asking which weights are in use does not import numpy.
    if name in __all__:
        return getattr(import_module(f"{__name__}.analysis"), name)
    raise AttributeError(name)
