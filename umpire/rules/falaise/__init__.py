"""Falaise Gap, by Richard Partridge: a club scenario that sits on top of any tactical rules."""

from umpire.engine.system import System
from umpire.rules import roster
from umpire.rules.falaise import (
    arrivals,
    demolition,
    design,
    endings,
    general,
    guards,
    moves,
    pack,
    players,
    policing,
    scoring,
    sheets,
    support,
    tally,
    units,
    views,
    wiring,
)
from umpire.rules.falaise.lesson import LESSON
from umpire.rules.falaise.scenario import FalaiseScenario
from umpire.rules.falaise.state import Falaise

_CARDS = (moves, pack, players, arrivals)
_BRIDGES = (wiring, guards, demolition, general, policing)
_OUTCOME = (units, support, endings, scoring)

SYSTEM = System(
    name="falaise",
    title="Falaise Gap",
    credit="Richard Partridge, “Falaise Gap, August 1944”, Battlefields, March 1995",
    chapters=[each.chapter for each in (*_CARDS, *_BRIDGES, *_OUTCOME, roster)],
    lesson=LESSON,
    scenario_type=FalaiseScenario,
    faults=design.faults,
    describe=design.describe,
    game_type=Falaise,
    new_game=moves.new_game,
    set_up=moves.set_up,
    settle=moves.settle,
    status=views.status,
    offers=views.offers,
    board=views.board,
    tally=tally.tally,
    roster=sheets.roster,
    card=sheets.card,
    secrets=sheets.secrets,
    gauges=tally.gauges,
)
