"""Combat Team: card-driven armoured battles, by Don Bailey.

Another system can fight its battles with these rules. It extends `CombatTeam`, installs the
two decks, deals each new formation's cards with `hands.deal_for_formations`, adds units with
`forces.enlist`, calls `upkeep.settle`, and takes `TACTICS`, which leaves out villages and score.
"""

from umpire.engine.dice import D10
from umpire.engine.system import System
from umpire.rules import roster
from umpire.rules.combat_team import (
    actions,
    cover,
    design,
    fire,
    forces,
    hands,
    hit_checks,
    hits,
    interdiction,
    mending,
    muster,
    operational,
    opportunity,
    rally,
    sequence,
    sheets,
    upkeep,
    victory,
    view,
)
from umpire.rules.combat_team.lesson import LESSON
from umpire.rules.combat_team.scenario import CombatTeamScenario
from umpire.rules.combat_team.state import CombatTeam

TACTICS = (
    forces.chapter,
    sequence.chapter,
    actions.chapter,
    interdiction.chapter,
    hands.chapter,
    fire.chapter,
    hits.chapter,
    hit_checks.chapter,
    cover.chapter,
    opportunity.chapter,
    rally.chapter,
    operational.chapter,
    mending.chapter,
    design.chapter,
)

SYSTEM = System(
    name="combat-team",
    title="Combat Team",
    credit="Don Bailey, “Two Battles at El Alamein”, PW Review, January 1998",
    chapters=(*TACTICS, victory.chapter, roster.chapter),
    marks={interdiction.MARK: D10},
    lesson=LESSON,
    scenario_type=CombatTeamScenario,
    faults=design.faults,
    describe=design.describe,
    game_type=CombatTeam,
    new_game=muster.new_game,
    set_up=muster.set_up,
    settle=upkeep.settle,
    status=view.status,
    offers=view.battle_offers,
    board=view.board,
    tally=victory.tally,
    roster=sheets.roster,
    card=sheets.card,
    secrets=sheets.secrets,
    gauges=sheets.gauges,
)
