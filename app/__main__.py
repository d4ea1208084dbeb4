"""The `eventkb` process, also run by `python -m eventkb.app`."""

import gc


def run() -> None:
    # Imports and ingest make many objects and few cycles, so the collector's usual pace is waste.
    gc.set_threshold(50_000)
    from eventkb.app.cli.main import main

    try:
        main()
    finally:
        gc.freeze()  # spares a last full collection at exit


if __name__ == "__main__":
    run()
