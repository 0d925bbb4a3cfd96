"""The command line. It imports Textual only to open a screen."""

import errno
import gc
import os
import sys

from umpire.cli.streams import prepare_streams
from umpire.engine.errors import UmpireError


def main() -> None:
    # Imports and copies of the state make many objects and few cycles. At Python's default of
    # 700, the collector takes a good part of the start-up, and of each action in a big game.
    gc.set_threshold(50_000)
    prepare_streams()
    from umpire.cli.commands import run

    try:
        code = run()
        sys.stdout.flush()
    except UmpireError as error:
        sys.exit(str(error))
    except Exception as error:
        sys.exit(_explained(error))
    sys.exit(code)


def _explained(error: Exception) -> str | int:
    from umpire.session.bugs import report

    if not isinstance(error, OSError) or error.errno not in (errno.EPIPE, errno.ENOSPC):
        return report(error)
    # Python flushes again as it leaves, and would complain again.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 1 if error.errno == errno.EPIPE else "Can't write the output: the disk is full."
