"""The command line. It imports Textual only to open a screen."""

import gc
import io
import sys

from umpire.engine.errors import UmpireError


def main() -> None:
    # Imports and copies of the state make many objects and few cycles. At Python's default of
    # 700, the collector takes a good part of the start-up, and of each action in a big game.
    gc.set_threshold(50_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console mustn't choke on a name
    from umpire.cli.commands import app

    try:
        app(prog_name="umpire")
    except UmpireError as error:
        sys.exit(str(error))
    except Exception as error:
        from umpire.session.bugs import report

        sys.exit(report(error))
