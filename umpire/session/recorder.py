"""Composes journal entries: an action or an answer, an undo, a redo."""

import time
from collections.abc import Sequence

from msgspec.structs import replace

from umpire.engine.errors import ImpossibleError
from umpire.engine.patches import Patch, applies, difference, patched, reverse
from umpire.session.journal import State, whole_action
from umpire.session.records import Action, Entry, Kind
from umpire.session.saved_game import SavedGame

# A longer silence is the game packed away, not time played.
LONGEST_PAUSE = 30 * 60
_BOOKKEEPING = ("due", "last_due", "offered")


def now() -> int:
    return int(time.time())


def seconds_played(last: Entry) -> int:
    pause = now() - last.time
    return last.played + (pause if 0 <= pause <= LONGEST_PAUSE else 0)


def played(saved: SavedGame, state: State, action: Action, *, answering: bool) -> Entry:
    rewritten: Sequence[Action] = ()
    if saved.amender.rewritten:
        rewritten = [each for each in saved.amender.rewritten if each.number < action.number]
        action = replace(action, rewrites=True, patch=difference(saved.amender.rebuilt, state))
    return Entry(
        kind=Kind.ANSWER if answering else Kind.PLAY,
        head=len(saved.journal.database),
        before=saved.journal.last.head,
        patch=difference(saved.state, state),
        action=action,
        rewritten=list(rewritten),
    )


def set_aside(saved: SavedGame, last: Action) -> Entry:
    """Closes the open question, as a last part of the action that opened it."""
    patch, head = difference(saved.state, saved.state | {"offered": 0}), saved.journal.last.head
    action = Action(last.number, now(), last.period, left_open=last.left_open)
    number = len(saved.journal.database)
    return Entry(kind=Kind.ANSWER, head=number, before=head, patch=patch, action=action)


def undone(saved: SavedGame) -> tuple[Entry, Action]:
    parts = next(saved.journal.steps())
    if parts[0].kind is not Kind.PLAY:
        raise ImpossibleError("Undo can't go back past a gap or an upgrade in the journal.")
    action, last = whole_action(parts), saved.journal.last
    if action.number == 0:
        raise ImpossibleError("There is nothing to undo.")
    entry = Entry(
        kind=Kind.UNDO,
        head=parts[0].before,
        before=last.head,
        redo=len(saved.journal.database),
        redo_before=last.redo,
        patch=_taking_back(saved, [change for part in parts for change in part.patch]),
    )
    return entry, action


def _taking_back(saved: SavedGame, patch: Patch) -> Patch:
    """Chart cells learnt in a combat outlast its undo. An action that was only about the chart
    is taken back like any other, unless more has been learnt on top of it."""
    undoable = saved.undoable(patch)
    only_lasting = all(change.path[0] in _BOOKKEEPING for change in undoable)
    back = reverse(patch if only_lasting and applies(saved.state, reverse(patch)) else undoable)
    return difference(saved.state, patched(saved.state, back))


def redone(saved: SavedGame) -> Entry:
    last = saved.journal.last
    undo = saved.journal[last.redo] if last.redo else None
    if undo is None or undo.kind is not Kind.UNDO:
        raise ImpossibleError("There is nothing to redo.")
    return Entry(kind=Kind.REDO, head=undo.before, redo=undo.redo_before, patch=reverse(undo.patch))
