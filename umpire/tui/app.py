"""The umpire's app: it opens screens, and closes the game when it is left."""

from pathlib import Path

from textual.screen import Screen

from umpire.desk import Desk
from umpire.engine.system import Lesson
from umpire.session import Session
from umpire.tui.screens.desk import DeskScreen
from umpire.tui.screens.game import GameScreen
from umpire.tui.screens.start import StartScreen
from umpire.tui.shell import Shell


class UmpireApp(Shell):
    def __init__(self, session: Session | None = None, *, resumed: bool = False) -> None:
        super().__init__()
        self.session, self._resumed = session, resumed

    def get_default_screen(self) -> Screen[None]:
        return StartScreen(self)

    def on_mount(self) -> None:
        if self.session:
            self.play(self.session, resumed=self._resumed)

    def on_unmount(self) -> None:
        if self.session:
            self.session.close()

    def play(
        self, session: Session, *, resumed: bool = False, lesson: Lesson | None = None
    ) -> None:
        self.session = session
        self.push_screen(GameScreen(self, session, resumed=resumed, lesson=lesson))

    def leave_game(self) -> None:
        if self.session:
            self.session.close()
        self.session = None
        self.pop_screen()
        self._start.reset()

    def open_desk(self, query: str = "") -> None:
        desk = Desk(self.session.system, self.session.game) if self.session else Desk()
        self.push_screen(DeskScreen(self, desk, query))

    def open_builder(self) -> None:
        from umpire.tui.builder import BuilderScreen  # most evenings never need it

        self.push_screen(BuilderScreen(), self._built)

    def _built(self, scenario: Path | None) -> None:
        self._start.reset(scenario)

    @property
    def _start(self) -> StartScreen:
        screen = self.screen_stack[0]
        assert isinstance(screen, StartScreen)
        return screen
