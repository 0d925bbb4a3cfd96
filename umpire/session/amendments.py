"""Corrects an earlier action, and runs the later ones again with the dice and cards they had.

`amend` and `reroll` are ordinary verbs, so their questions wait, cancel and save like any other.
"""

import dataclasses
from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

from msgspec.structs import replace

from umpire.engine.chapter import Verb
from umpire.engine.codec import plain
from umpire.engine.errors import IllegalError, ImpossibleError, MalformedError
from umpire.engine.events import ROOM, UMPIRE, Event, Tone
from umpire.engine.game import Answer, Command, Face, Game
from umpire.engine.kinds import Args, Number, Recall, Text
from umpire.engine.lines import LineReader
from umpire.engine.options import Option
from umpire.engine.params import missing
from umpire.engine.patches import difference
from umpire.engine.questions import Question, Supply, Waiting, if_valid
from umpire.engine.referee import Outcome
from umpire.engine.table import Table
from umpire.session.journal import State
from umpire.session.records import Action

if TYPE_CHECKING:
    from umpire.session.saved_game import SavedGame

ActionNumber = Annotated[int, Number(1, 999_999_999), "Its number in the log"]
STRUCK_OUT = "none"
_NOW = " now: "


class _NewlyNeeded(Exception):  # noqa: N818 - it carries a question past the inner referee
    def __init__(self, waiting: Waiting) -> None:
        self.waiting = waiting


class Amender:
    def __init__(self, saved: "SavedGame") -> None:
        self._saved = saved
        self.rewritten: list[Action] = []  # by the verb that last ran to its end
        self.rebuilt: State = {}  # the state that those actions lead to

        def amend(
            game: Game,
            table: Table,
            action: ActionNumber,
            line: Annotated[str, Text(), Recall(self._line_of), "The line as it should have been"],
        ) -> None:
            """Correct an earlier line, or strike it out with none. Later actions run again with
            the dice and cards that they had, and you see what changes before you accept."""
            self._amend(game, table, action, line)

        def reroll(game: Game, table: Table, action: ActionNumber = 0) -> None:
            """Roll a die again: the last one, or one of an earlier action. The log says so."""
            self._reroll(game, table, action)

        self.verbs = {
            "amend": Verb("amend", amend, example="amend 4 f a3 k1 20", audience=UMPIRE),
            "reroll": Verb("reroll", reroll, example="reroll"),
        }

    def _line_of(self, game: Game, args: Args) -> str | None:
        return self._saved.action(args["action"]).line if "action" in args else None

    def _amend(self, game: Game, table: Table, number: int, line: str) -> None:
        start, (old, *later) = self._since(number)
        command, dice = (None, []) if line.lower() == STRUCK_OUT else self._read(start, line)
        shown = self._saved.system.verbs[command.verb].shown(command) if command else "struck out"
        resumed = old.resumed and bool(command and old.command and command.verb == old.command.verb)
        new = replace(old, command=command, line=shown, resumed=resumed)
        rerun = _Rerun(self._saved, table, start, overrule=bool(command and command.overrule))
        rerun.run([new, *later], dice)
        changes = _changes([old, *later], rerun.actions)
        text = f"Action {number}, “{old.line}”, becomes “{shown}”"
        if table.confirm("accept", f"{text}. Accept?", default=True, detail=changes):
            _tell(table, text, Tone.AMENDED, changes)
            self._adopt(game, rerun)
        else:
            table.tell(f"Action {number} stays as it was")

    def _reroll(self, game: Game, table: Table, number: int) -> None:
        start, (old, *later) = self._since(number or self._last_roll())
        die = _which_die(table, old)
        new = replace(old, answers=[answer for answer in old.answers if answer is not die])
        rerun = _Rerun(self._saved, table, start, overrule=table.overruling)
        rerun.run([new, *later], [])
        changes = _changes([old, *later], rerun.actions)
        text = f"The {die.die} of action {old.number} was {die.text}"
        _tell(table, text, Tone.REROLLED, changes)
        self._adopt(game, rerun)

    def _last_roll(self) -> int:
        for action in self._saved.history():
            if self._is_play(action) and any(answer.die for answer in action.answers):
                return action.number
        raise ImpossibleError("No die has been rolled yet.")

    def _is_play(self, action: Action) -> bool:
        return action.command is not None and action.command.verb not in self.verbs

    def _since(self, number: int) -> tuple[State, list[Action]]:
        """The game as it stood before an action, and the actions from that one on."""
        chosen = self._saved.action(number)
        if chosen.rewrites or (chosen.command and not self._is_play(chosen)):
            raise ImpossibleError(f"Action {number} is itself a correction: mend the one it names.")
        actions: list[Action] = []
        for action, state in self._saved.past():
            if action.number < number:
                return state, actions[::-1]
            actions.append(action)
        raise ImpossibleError(f"Action {number} lies before a gap in the journal.")

    def _read(self, state: State, line: str) -> tuple[Command, list[Face]]:
        game = self._saved.game_of(state)
        reader = LineReader(self._saved.system.verbs, self._saved.system.marks, game)
        verb, rest = reader.find_verb(line)
        command, supply = reader.arguments(verb, rest, {})
        if missing(verb.params, reader.task_for(command, afresh=True).command.args):
            raise MalformedError(f"Give the whole line: {verb.usage}")
        return command, supply.dice

    def _adopt(self, game: Game, rerun: "_Rerun") -> None:
        self.rewritten, self.rebuilt, counts = rerun.actions, rerun.state, game.counts
        for field in dataclasses.fields(game):
            setattr(game, field.name, getattr(rerun.game, field.name))
        game.counts |= {name: n for name, n in counts.items() if n > game.counts.get(name, 0)}


class _Rerun:
    """Runs actions again. A question that they never met goes to the amendment's own table."""

    def __init__(self, saved: "SavedGame", table: Table, state: State, *, overrule: bool) -> None:
        self._saved, self._table, self._overrule = saved, table, overrule
        self.state, self.game = state, saved.game_of(state)
        self.game.counts = dict(saved.game.counts)  # a new draw must not repeat an old one
        self.actions: list[Action] = []
        self._asked = 0

    def run(self, actions: Sequence[Action], dice: list[Face]) -> None:
        for place, action in enumerate(actions):
            try:
                again = self._again(action, actions[place + 1 :], [] if place else dice)
            except _NewlyNeeded as needed:
                raise needed.waiting from None
            before, self.state = self.state, plain(self.game)
            self.actions.append(replace(again, patch=difference(before, self.state)))

    def _again(self, action: Action, later: Sequence[Action], dice: list[Face]) -> Action:
        command, system = action.command, self._saved.system
        if action.rewrites:
            return action
        if command is None or command.verb not in system.verbs:
            return replace(action, answers=[], events=[], left_open="")
        try:
            outcome = self._carry_out(action, command, later, dice)
        except (IllegalError, ImpossibleError, MalformedError) as refusal:
            if not self.actions:
                raise
            if isinstance(refusal, IllegalError) and self._overrule and not command.overrule:
                overruled = replace(action, command=replace(command, overrule=True))
                return self._again(overruled, later, dice)
            raise _stopped_at(action, refusal) from None
        self.game = outcome.game
        return replace(
            action,
            period=system.status(self.game).period,
            answers=outcome.answers,
            events=outcome.events,
            left_open=outcome.question.key if outcome.question else "",
        )

    def _carry_out(
        self, action: Action, command: Command, later: Sequence[Action], dice: list[Face]
    ) -> Outcome:
        system = self._saved.system
        task = LineReader(system.verbs, system.marks, self.game).task_for(command, afresh=False)
        if action.resumed and not task.id:
            return Outcome(self.game, [Event(f"No longer needed: {action.line}")])
        keys = {answer.key for answer in action.answers}
        task = replace(task, answers=tuple(old for old in task.answers if old.key not in keys))
        supply = Supply(dice=list(dice), elsewhere=lambda asked: self._answer(asked, action, later))
        supply.record(action.answers)
        return self._saved.referee.carry_out(self.game, task, supply)

    def _answer(self, question: Question, action: Action, later: Sequence[Action]) -> Answer | None:
        if question.key == action.left_open:
            return None
        if answer := _given_on_resuming(question, action, later):
            return answer
        self._asked += 1
        key, text = f"{self._asked}/{question.key}", f"For action {action.number}: {question.text}"
        try:
            answer = self._table.put(dataclasses.replace(question, key=key, text=text))
        except Waiting as waiting:
            raise _NewlyNeeded(waiting) from None
        return replace(answer, key=question.key)


def _given_on_resuming(asked: Question, action: Action, later: Sequence[Action]) -> Answer | None:
    """If the action was interrupted, its remaining dice were rolled when it was taken up again."""
    for other in later if action.left_open else ():
        answers = {answer.key: answer for answer in other.answers}
        if action.left_open in answers:
            return if_valid(answers.get(asked.key), asked)
    return None


def _stopped_at(action: Action, refusal: Exception) -> ImpossibleError:
    illegal = isinstance(refusal, IllegalError)
    reason = f"{refusal.reason}." if isinstance(refusal, IllegalError) else str(refusal)
    return ImpossibleError(
        f"Then action {action.number}, “{action.line}”, could not have happened. {reason}"
        f" Amend that one first{', or end the line with ! to overrule' if illegal else ''}."
    )


def _which_die(table: Table, action: Action) -> Answer:
    dice = [answer for answer in action.answers if answer.die]
    if not dice:
        raise ImpossibleError(f"Action {action.number} rolled no die.")
    if len(dice) == 1:
        return dice[0]
    options = [Option(str(n), f"the {die.die} of {die.text}") for n, die in enumerate(dice, 1)]
    text = f"Which die of action {action.number}?"
    return dice[int(table.choose("which", text, options, default=options[-1].id)) - 1]


def _tell(table: Table, text: str, tone: Tone, changes: list[str]) -> None:
    """The corrected action may be far up the log, so its first new result is repeated here."""
    now = next((change.partition(_NOW)[2] for change in changes if _NOW in change[:16]), "")
    table.tell(f"{text}. {f'Now: {now}' if now else changes[0]}", tone=tone, working=changes)


def _changes(before: Sequence[Action], after: Sequence[Action]) -> list[str]:
    changes: list[str] = []
    for old, new in zip(before, after, strict=True):
        was, now = ([event.text for event in each.seen_by(ROOM)] for each in (old, new))
        changes += [f"{old.number} was: {text}" for text in was if text not in now]
        changes += [f"{old.number}{_NOW}{text}" for text in now if text not in was]
    return changes or ["No result changes"]
