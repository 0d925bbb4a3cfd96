"""Lists the commands. Each imports what it needs when it runs, so that none pays for another."""

from typing import Annotated

import typer

from umpire import __version__
from umpire.cli import content, games, lookups, reports, screens

app = typer.Typer(
    context_settings={"help_option_names": ["--help", "-h"]},
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(asked: bool) -> None:
    if asked:
        print(f"umpire {__version__}")
        raise typer.Exit


@app.callback(invoke_without_command=True)
def umpire(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    """A referee's aid for tabletop wargames. With no command, it opens the start screen."""
    if context.invoked_subcommand is None:
        screens.start()


app.command()(screens.play)
app.command()(games.new)
app.command()(games.do)
app.command()(games.show)
app.command()(games.log)
app.command()(games.tally)
app.command(context_settings={"ignore_unknown_options": True, "help_option_names": []})(
    lookups.lookup
)
app.command()(content.check)
app.command("import")(content.import_)
app.command()(content.export)
app.command()(reports.display)
app.command("print")(reports.print_sheets)
app.command()(reports.report)
