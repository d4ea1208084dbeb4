"""The `eventkb` process, also run by `python -m eventkb.app`."""

import gc
import os


def run() -> None:
    # Imports and ingest make many objects and few cycles, so the collector's usual pace is waste.
    gc.set_threshold(50_000)
    # Work is spread over processes, and the matrices are small: threads of their own only slow them down.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from eventkb.app.cli.main import main

    try:
        main()
    finally:
        gc.freeze()  # spares a last full collection at exit


if __name__ == "__main__":
    run()
