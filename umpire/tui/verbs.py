"""Verbs that only make sense with a screen, and the two that write pages.

Each imports what it needs when it runs, so that opening a game pays for none of them.
"""

import shutil
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from umpire.engine.chapter import Chapter
from umpire.engine.kinds import Kind, Many, Text, Token, quoted
from umpire.engine.views import Offer, Section
from umpire.session import Reply, Session
from umpire.session.replies import Page

if TYPE_CHECKING:
    from umpire.tui.screens.game import GameScreen

chapter = Chapter("The screen", leading=1)
paper = Chapter("Pages", leading=1)  # these need only a session, so a script has them too


class _NewFile(Kind):
    """Every word that is left, so that a name needs no quotes."""

    def take(self, words: Sequence[str], game: Any, noun: str) -> tuple[Any, int]:
        return " ".join(words), len(words)


File = Annotated[str, _NewFile(), "Left out, an HTML file beside the save"]
Secrets = Annotated[bool, "Include what only the umpire may see"]
Replace = Annotated[bool, "Write over a file of that name"]
Open = Annotated[bool, "Open it in a browser"]


def add_to(session: Session, screen: "GameScreen") -> None:
    session.add_controls(paper, session)
    session.add_controls(chapter, screen)


@paper.verb("print", example="print")
def print_(
    session: Session,
    file: File = "",
    *,
    only: Annotated[
        Sequence[str],
        Many(Token(str)),
        "Some of state, reference, roster, briefings, status, labels and cards",
    ] = (),
    secrets: Secrets = False,
    replace: Replace = False,
    open_: Open = False,
) -> Reply:
    """Write sheets to print: the game as it stands, quick reference, roster, labels and cards."""
    from umpire.reports.files import destination, write_sheets
    from umpire.reports.sheets import Printing

    to = destination(session, file, "sheets", replace=replace)
    return _written(write_sheets(Printing(session, secrets), to, only), to.path, opened=open_)


@paper.verb("report", example="report")
def report(
    session: Session,
    file: File = "",
    *,
    secrets: Secrets = False,
    replace: Replace = False,
    open_: Open = False,
) -> Reply:
    """Write the after-action report: .html, .md for a forum, or .csv for the log."""
    from umpire.reports.files import destination, write_report

    to = destination(session, file, "report", replace=replace)
    return _written(write_report(session, to, secrets=secrets), to.path, opened=open_)


def _written(message: str, path: Path, *, opened: bool) -> Reply:
    if opened:
        import webbrowser

        if not webbrowser.open(path.resolve().as_uri()):
            return Reply(message=f"There is no browser to open. {message}")
    return Reply(message=message)


@chapter.verb("display", example="display")
def display(
    screen: "GameScreen", *, here: Annotated[bool, "Show it on this screen, until Esc"] = False
) -> Reply:
    """Show the players a large board: on a second terminal, a TV or a projector, or here."""
    if not here:
        offers = [Offer("display here", "Show it on this screen, until Esc")]
        return Reply(page=Page("The room's display", [_how_to_display(screen.session)], offers))
    from umpire.tui.screens.display import DisplayScreen

    board = DisplayScreen(leave=screen.umpire.pop_screen)
    screen.umpire.push_screen(board)
    board.show(screen.session)
    return Reply()


def _how_to_display(session: Session) -> Section:
    if session.path is None:
        return Section("", (), [("A practice game isn't saved, so no other terminal can follow.",)])
    # The full path, because a second terminal may not have the first one's virtual environment.
    found = shutil.which("umpire", path=Path(sys.executable).parent)
    command = f"{quoted(found or 'umpire')} display"
    rows = [
        ("The room's view", command),
        ("With a side's secrets", f"{command} --side {quoted(session.game.sides[0])}"),
        ("Only this game", f"{command} {quoted(str(session.path))}"),
    ]
    return Section("Open a second terminal, move it to the big screen, and type", (), rows)


@chapter.verb("replay", example="replay")
def replay(
    screen: "GameScreen",
    where: Annotated[str, Text(), "An action's number, a turn, or words of the log"] = "",
) -> Reply:
    """Step through the game as it was, changing nothing, and start a new save from any moment."""
    from umpire.tui.screens.replay import ReplayScreen

    screen.umpire.push_screen(ReplayScreen(screen.umpire, screen.session, where))
    return Reply()


@chapter.verb("theme", example="theme")
def theme(screen: "GameScreen") -> Reply:
    """Switch between the dark theme and the light one. The choice is remembered."""
    screen.umpire.switch_theme()
    return Reply()


@chapter.verb("home", example="home")
def home(screen: "GameScreen") -> Reply:
    """Leave the game, which is already saved, for the start screen."""
    screen.umpire.leave_game()
    return Reply()


@chapter.verb("quit", example="quit")
def quit_(screen: "GameScreen") -> Reply:
    """Close Umpire. The game is already saved."""
    screen.umpire.exit()
    return Reply()
