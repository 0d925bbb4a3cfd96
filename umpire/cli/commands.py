"""Lists the commands. Each imports what it needs when it runs, so that none pays for another."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from umpire import __version__
from umpire.cli import content, games, lookups, reports, screens


class _Commands(TyperGroup):
    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        """A scenario's name is a likely first word, and deserves more than "no such command"."""
        if args[0] not in self.commands and not ctx.resilient_parsing:
            from umpire.content.scenarios import scenario_paths

            if args[0] in (path.stem for path in scenario_paths()):
                ctx.fail(f"{args[0]} is a scenario. To play it: umpire play {args[0]}")
        return super().resolve_command(ctx, args)


app = typer.Typer(
    cls=_Commands,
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
