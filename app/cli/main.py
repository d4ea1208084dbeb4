"""The `eventkb` command."""

import logging
import os
import sys
from importlib import import_module

from eventkb.app.cli.groups import app
from eventkb.app.cli.output import progress_bar, say
from eventkb.errors import EventKBError
from eventkb.progress import log, report_to

# In the order that `--help` lists their commands.
_MODULES = (
    "demo wikipedia hierarchy answers corrections news central stories views subevents chains infer database"
)
for _module in _MODULES.split():
    import_module(f"eventkb.app.cli.{_module}")

_INTERRUPTED = 130
_BROKEN_PIPE = 141


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.getMessage())


def main(arguments: list[str] | None = None) -> None:
    """Run one command. Whatever a user can cause ends in one message, never in a traceback."""
    log.handlers, log.propagate = [_Notices()], False
    log.setLevel(logging.INFO)
    # The driver logs each retry; the error that ends them says enough.
    logging.getLogger("neo4j").addHandler(logging.NullHandler())
    report_to(progress_bar)
    try:
        _run(arguments)
    except BrokenPipeError:
        sys.exit(_BROKEN_PIPE)
    except EventKBError as error:
        say(f"Error: {error}")
        sys.exit(1)
    except OSError as error:
        say(f"Error: {error.strerror or error}" + (f": {error.filename}" if error.filename else ""))
        sys.exit(1)
    except SystemExit as exit:
        if exit.code == _INTERRUPTED:
            say("Interrupted. Nothing is half written; run the command again to go on.")
        raise


def _run(arguments: list[str] | None) -> None:
    try:
        app(arguments, prog_name="eventkb")
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            # Or Python tries the unwritten rows again at exit, and prints that failure too.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise
