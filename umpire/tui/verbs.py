"""Verbs that only make sense with a screen."""

from typing import TYPE_CHECKING

from umpire.engine.chapter import Chapter
from umpire.session import Reply, Session

if TYPE_CHECKING:
    from umpire.tui.screens.game import GameScreen

chapter = Chapter("The screen", leading=1)


def add_to(session: Session, screen: "GameScreen") -> None:
    session.add_controls(chapter, screen)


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
