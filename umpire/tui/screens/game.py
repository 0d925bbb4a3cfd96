"""The game: its board, or a page over it, above the due list, the log and the prompt."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from umpire.boards import draw_board
from umpire.boards.lines import Block, Frame, Line, Span, fit, line, styled, wrap
from umpire.boards.pages import offer_lines, page_lines
from umpire.boards.question import enter_hint, question_lines
from umpire.engine.events import ROOM
from umpire.engine.system import Lesson
from umpire.engine.text import counted
from umpire.engine.views import Finding, Offer, Tally
from umpire.session import Reply, Session
from umpire.session.recorder import seconds_played
from umpire.session.records import visible
from umpire.session.replies import DeskPage, LogPage, Page
from umpire.session.saves import remember_playing
from umpire.tui import verbs
from umpire.tui.keys import SHOWN_KEYS, Key
from umpire.tui.screens.base import LineScreen
from umpire.tui.widgets import chrome
from umpire.tui.widgets.guide import Guide
from umpire.tui.widgets.pager import Pager
from umpire.tui.widgets.prompt import Prompt

if TYPE_CHECKING:
    from umpire.tui.app import UmpireApp

_CLOCK_TICK = 20  # seconds
_WIDEST_PAGE = 130  # longer lines are hard to read


def board_height(height: int) -> int:
    """16 rows of 24, 27 of 40 and 40 of 55."""
    return height - min(8 + max(height - 24, 0) * 5 // 16, 15)


class GameScreen(LineScreen):
    def __init__(
        self, umpire: "UmpireApp", session: Session, *, resumed: bool, lesson: Lesson | None
    ) -> None:
        super().__init__()
        self.umpire, self.session = umpire, session
        self.prompt = Prompt(session, self._replied)
        self._guide = Guide(lesson) if lesson else None
        self._page: Pager | None = None
        self._audience = ROOM
        self._board_top, self._below = 0, False  # how far the board is scrolled; whether it can be
        self._state: object = None
        self._drawn: dict[tuple[object, ...], Block] = {}
        verbs.add_to(session, self)
        remember_playing(session.path)
        self._catch_up()
        if resumed:
            self.prompt.send("/recap")
        self.prompt.missed = [session.notice] if session.notice else []

    def on_mount(self) -> None:
        self.set_interval(_CLOCK_TICK, self.redraw)

    # Input

    def press(self, key: Key) -> None:
        self.refusal, prompt = "", self.prompt
        reading = self._page if not (prompt.editor.text or prompt.menu) else None
        if key.name == "escape" or (key.name == "f3" and self._audience != ROOM):
            self._escape()
        elif key.name == "f2":
            self.umpire.open_desk()
        elif key.name in ("pageup", "pagedown") and not prompt.menu:
            self.wheel((1 if key.name == "pagedown" else -1) * (board_height(self.app.size[1]) - 2))
        elif reading and key.name in ("up", "down"):
            reading.step(1 if key.name == "down" else -1)
        elif reading and key.name == "enter" and reading.chosen:
            self.click(reading.chosen)
        elif reading and (key.name == "enter" or key.text == " "):
            self._close_page()  # nobody means to roll or draw behind a page
        else:
            prompt.press(key)

    def _escape(self) -> None:
        if self._audience == ROOM and self.prompt.clear():
            return
        if self._page:
            self._close_page()
        elif self.session.question:
            self.prompt.send("/cancel")

    def paste(self, text: str) -> None:
        self.prompt.paste(text)

    def click(self, line: str) -> None:
        editor, question = self.prompt.editor, self.session.question
        subject = line.removeprefix("show ") if line.startswith("show ") else ""
        if line in SHOWN_KEYS:
            self.press(Key(SHOWN_KEYS[line]))
        elif subject and editor.text.strip():
            self.prompt.give(f"{editor.text.rstrip()} {subject} ")
        elif subject and question and subject in (option.id for option in question.options):
            self.prompt.give(subject)
        else:
            if line.endswith(" "):
                self._close_page()
            self.prompt.give(line)

    def wheel(self, rows: int) -> None:
        if self.prompt.menu:
            self.prompt.menu.move(1 if rows > 0 else -1)
        elif self._page:
            self._page.scroll(rows)
        else:
            self._board_top = max(self._board_top + rows, 0)

    def _replied(self, reply: Reply) -> None:
        was_over = self._view.ended
        self._catch_up()
        self._close_page()
        if isinstance(reply.page, DeskPage):
            self.umpire.open_desk(reply.page.query)
        elif reply.page is not None:
            self._open(reply.page, reply.audience)
        elif self._view.ended and not was_over:
            self._open(self.session.tally(), ROOM)
        if self._guide:
            self._guide.follow(self.session, reply)

    def _catch_up(self) -> None:
        """What depends only on the game is worked out once an action, not once a key."""
        if self._state is not self.session.state:
            self._state, self._view, self._drawn = self.session.state, self.session.view(), {}
            self._offers = list(self.session.system.offers(self.session.game))

    def _open(self, page: Page | LogPage | Tally | Finding, audience: str) -> None:
        rows = partial(_page_rows, page, self._view.sides)
        self._page, self._audience = Pager(rows, at_end=isinstance(page, LogPage)), audience

    def _close_page(self) -> None:
        self._page, self._audience = None, ROOM

    # Drawing

    def draw(self, width: int, height: int) -> Block:
        room = height - 3
        asking = self._asking(width, room)[: room - 3]
        if self._page:
            above = self._page.draw(width, room - len(asking))
        else:
            above = self._table(width, height, room - len(asking))
        prompt = [styled(fit(row, width), "panel") for row in (*asking, self._line(width))]
        return [self._header(width), *above, *prompt, self._footer(width)]

    def _table(self, width: int, height: int, room: int) -> Block:
        """The board, the log and the due list. A long question covers the foot of the board."""
        due = chrome.due_lines(self._view.due, width, 1 + height // 36)
        latest = min(len(self._log(width, 0)), 2 + height // 36, room // 3)
        board = self._board(width, board_height(height))[: max(room - len(due) - latest, 0)]
        spare = max(room - len(board) - len(due), 0)
        log = self._log(width, spare)[-spare:] if spare else []
        return [*board, *[line()] * (spare - len(log)), *log, *due][:room]

    def _board(self, width: int, height: int) -> Block:
        key = ("board", width, height, reach := self._board_top + height + 1)
        if key not in self._drawn:
            self._drawn[key] = []  # if a board can't be drawn, the prompt and the log still are
            last = self.session.last_action.seen_by(ROOM)
            changed = frozenset(each for event in last for each in event.about)
            frame = Frame(width, height, changed, reach)
            with self.refusing():
                self._drawn[key] = draw_board(self._view.system, self._view.board, frame)
        rows = self._drawn[key]
        self._below = len(rows) > height
        self._board_top = min(self._board_top, max(len(rows) - height, 0))
        return rows[self._board_top : self._board_top + height]

    def _log(self, width: int, height: int) -> Block:
        """The last action, and enough before it to fill `height`. The older ones are dimmed."""
        key = ("log", width, height)
        if key not in self._drawn:
            rows: Block = []
            waiting = visible(self.session.asked.so_far, ROOM)  # told by the command that asks
            for action in self.session.history():
                events, waiting = (*action.seen_by(ROOM), *waiting), []
                rows[:0] = chrome.log_lines(action.number, events, width - 1, dim=bool(rows))
                if len(rows) > height:
                    break
            self._drawn[key] = rows
        return self._drawn[key]

    def _asking(self, width: int, room: int) -> Block:
        """What stands just above the prompt: the guide, any refusal, the question or preview."""
        prompt, guide = self.prompt, self._guide.draw(width) if self._guide else []
        if prompt.menu:
            return guide + prompt.menu.draw(width, min(room - 4 - len(guide), 14))
        waiting = f" {counted(len(prompt.pasted) - 1, 'pasted line')} will follow it."
        refusal = prompt.refusal + waiting * (len(prompt.pasted) > 1)
        said = [
            *(Span(text, "bad strong") for text in (*prompt.missed[-3:], self.refusal, refusal)),
            Span(prompt.message, "good"),
        ]
        rows = [row for span in said if span.text for row in wrap(span, width - 2)]
        return guide + chrome.indented(rows + self._question(width - 2))

    def _question(self, width: int) -> Block:
        text, question = self.prompt.editor.text, self.session.question
        preview = self.session.preview(text) if text and not self.prompt.refusal else None
        if preview and preview.verb and not preview.answering:
            return chrome.preview_lines(preview, width)
        rows = question_lines(question, width) if question else []
        return rows + (chrome.preview_lines(preview, width)[:2] if preview else [])

    def _header(self, width: int) -> Line:
        saving = Span("saved", "good") if self.session.path else Span("practice", "warn")
        saving = Span("NOT SAVED", "bad strong") if self.session.unsaved else saving
        seconds = seconds_played(self.session.journal.last)
        return chrome.header(self._view, seconds, saving, self._audience, width)

    def _line(self, width: int) -> Line:
        prompt, question = self.prompt, None if self._page else self.session.question
        hint = Span(f"Same as typing: {prompt.stood_for}" if prompt.stood_for else "", "muted")
        if question and (enter := enter_hint(question)):
            hint = Span(enter, "accent", "\n")
        label = question.label if question else ""
        return prompt.editor.draw(label, "" if prompt.editor.text else hint, width)

    def _footer(self, width: int) -> Line:
        if self.prompt.menu:
            return chrome.footer(
                [], [Offer("↑↓", "choose, then Enter"), Offer("Esc", "close")], width
            )
        if self._page:
            moving = [Offer("↑↓", "choose or scroll"), Offer("PgDn", "more")]
            return chrome.footer(moving, [Offer("Esc", "back to the board")], width)
        if self.prompt.refusal and self.prompt.editor.text:
            mending = [Offer("Backspace", "mend it"), Offer("Esc", "clear it")]
            return chrome.footer(mending, [Offer("", "or just type the next line")], width)
        always = [Offer("u", "undo"), Offer("↓", "menu"), Offer("?", "help")]
        return chrome.footer(self._offered(), always, width)

    def _offered(self) -> Iterator[Offer]:
        if question := self.session.question:
            yield from [Offer("*", "roll the rest")] if question.by_chance else []
            yield Offer("Esc", "not now")
        yield from self._offers[:3]
        yield from [Offer("PgDn", "more")] if self._below else []
        yield from self._offers[3:]
        yield from [Offer("F3", "secrets")] if self.session.system.has_secrets else []
        yield Offer("F2", "look up")


def _page_rows(page: Page | LogPage | Tally | Finding, sides: Sequence[str], width: int) -> Block:
    if isinstance(page, Tally | Finding):
        return [line(), *page_lines(page, sides, width)]
    room = width if isinstance(page, LogPage) else min(width, _WIDEST_PAGE)
    titled = isinstance(page, Page) and [s.title for s in page.sections[:1]] == [page.title]
    rows = (
        [] if titled else [*wrap(Span(page.title, "strong"), width), line(Span("─" * room, "edge"))]
    )
    rows += page_lines(page, sides, room)
    if isinstance(page, Page) and page.offers:
        rows += [line()] * bool(page.sections) + offer_lines(page.offers, room)
    return rows
