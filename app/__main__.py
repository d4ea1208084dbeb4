"""The `eventkb` process, also run by `python -m eventkb.app`."""

import gc
import os
import sys
from io import TextIOWrapper
from types import ModuleType


def run() -> None:
    # Imports and ingest make many objects and few cycles. At this pace a short command never collects.
    gc.set_threshold(200_000)
    # Work is spread over processes, and the matrices are small: threads of their own only slow them down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    keep_arrays_from_driver()
    from eventkb.app.cli.main import main

    try:
        main()
    finally:
        gc.freeze()  # spares a last full collection at exit


def keep_arrays_from_driver() -> None:
    """The driver imports numpy, pandas and pyarrow to take their types as parameters, and eventkb sends none.

    That is a fifth of a short command's time, and more than all the rest where pandas is installed.
    """
    absent = ModuleType("neo4j._optional_deps")
    vars(absent)["__getattr__"] = lambda name: None
    sys.modules.setdefault(absent.__name__, absent)


if __name__ == "__main__":
    run()
