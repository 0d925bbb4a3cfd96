"""Reads the journal: the state by folding patches, and the history by following links.

No rule is ever re-run to open a game, so correcting a rule can't strand one.
"""

from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import chain
from typing import Any

from msgspec.structs import replace

from umpire.engine.codec import typed
from umpire.engine.patches import Patch, patched
from umpire.session.records import Action, Entry, Header, Kind
from umpire.storage.database import Database

State = dict[str, Any]


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database

    def __getitem__(self, number: int) -> Entry:
        return typed(self.database[number], Entry)

    @property
    def header(self) -> Header:
        return typed(self.database[0], Header)

    @property
    def last(self) -> Entry:
        return self[len(self.database) - 1]

    def fold(self) -> tuple[State, int]:
        """The present state, and the format that it is in."""
        tail: list[Patch] = []
        for number in range(len(self.database) - 1, 0, -1):
            entry = self[number]
            if entry.state is not None:
                return patched(entry.state, chain(*reversed(tail))), entry.format
            tail.append(entry.patch)
        raise LookupError("no checkpoint")

    def steps(self) -> Iterator[list[Entry]]:
        """The entries of each live action, newest action first. A gap is a step of its own."""
        number, parts = self.last.head, list[Entry]()
        while number:
            entry = self[number]
            parts.insert(0, entry)
            if entry.kind is not Kind.ANSWER:
                yield parts
                parts = []
            number = self._before_gap(number) if entry.kind is Kind.LOST else entry.before

    def _before_gap(self, number: int) -> int:
        sound = (entry for n in range(number - 1, 0, -1) if (entry := self[n]).kind != Kind.LOST)
        return next((entry.head for entry in sound), 0)

    def history(self) -> Iterator[Action | None]:
        """The actions as they now stand, newest first, with None where patches can't cross."""
        replaced_from: float = float("inf")
        for parts in self.steps():
            if parts[0].kind in (Kind.LOST, Kind.MIGRATION):
                yield None
                continue
            rewritten = [action for part in parts for action in part.rewritten]
            for action in (whole_action(parts), *reversed(rewritten)):
                if action.number < replaced_from:
                    yield action
            if rewritten:
                replaced_from = min(replaced_from, rewritten[0].number)


def whole_action(parts: Sequence[Entry]) -> Action:
    return reduce(_continued, map(_action_of, parts))


def _action_of(entry: Entry) -> Action:
    assert entry.action
    return entry.action if entry.action.rewrites else replace(entry.action, patch=entry.patch)


def _continued(action: Action, answer: Action) -> Action:
    return replace(
        answer,
        time=action.time,
        line=answer.line or action.line,
        command=answer.command or action.command,
        resumed=action.resumed,
        rewrites=action.rewrites or answer.rewrites,
        answers=action.answers + answer.answers,
        events=action.events + answer.events,
        # An amendment builds its state afresh, so the questions before it leave no trace.
        patch=answer.patch if answer.rewrites else action.patch + answer.patch,
    )
