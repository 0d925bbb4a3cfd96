"""The command line. It imports Textual only to open a screen."""

import io
import sys

from umpire.engine.errors import UmpireError


def main() -> None:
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
