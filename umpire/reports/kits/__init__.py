"""What a system adds to its pages: tables, cards and labels. A system needn't have a kit."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from umpire.engine.views import Section

_KITS = {
    "combat-team": ("combat_team",),
    "falaise": ("falaise",),
    "falaise-combat-team": ("falaise", "combat_team", "falaise_combat_team"),
}


class Card(NamedTuple):
    """One to cut out, at playing-card size."""

    title: str
    side: str = ""
    band: str = ""  # across the top
    corner: str = ""
    icons: Sequence[str] = ()  # the ids of drawings in templates/icons.html
    lines: Sequence[str] = ()
    foot: str = ""

    @property
    def density(self) -> str:
        """How small its type must be to fit."""
        length = 2 * len(self.title) + sum(map(len, self.lines)) + len(self.foot)
        return "packed" if length > 380 else "wordy" if length > 190 else ""


class Pack(NamedTuple):
    name: str
    cards: Sequence[Card]


class Label(NamedTuple):
    id: str
    name: str = ""  # none on the small tab for one stand
    side: str = ""


class Level(NamedTuple):
    """One box of a CE track."""

    ce: int
    broken: bool
    current: bool


class StatusCard(NamedTuple):
    id: str
    name: str
    side: str
    formation: str
    figures: Mapping[str, str]
    track: Sequence[Level]
    stands: Sequence[str]  # what to write in each stand's box
    state: str = ""


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Kit:
    """Each function takes the game. Those for pieces to cut out are also told whether they may
    give away the cards that the room has yet to see."""

    tables: Callable[[Any], Iterable[Section]] = _nothing  # for the quick reference
    state: Callable[[Any], Iterable[Section]] = _nothing  # what the roster leaves out
    status_cards: Callable[[Any, bool], Iterable[StatusCard]] = _nothing
    packs: Callable[[Any, bool], Iterable[Pack]] = _nothing
    labels: Callable[[Any, bool], Iterable[Label]] = _nothing
    ce: Callable[[Any], Mapping[str, int]] = lambda _: {}
    fates: Callable[[Any], Mapping[str, str]] = lambda _: {}  # where "lost" isn't the whole story


@cache
def kits_of(system: str) -> tuple[Kit, ...]:
    return tuple(import_module(f"{__name__}.{name}").KIT for name in _KITS.get(system, ()))
