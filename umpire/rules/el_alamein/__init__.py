"""Jim Arnold's El Alamein for the Europa board games: the Offensive Phase and the Major Effort."""

from umpire.engine.system import System
from umpire.engine.table import Table
from umpire.rules.charts import chart_chapter, odds
from umpire.rules.el_alamein import (
    air,
    calculators,
    calling,
    combat,
    corrections,
    effort,
    offensive,
    orders,
    phases,
    results,
    scenario,
    sheets,
    steps,
    supply,
    victory,
    views,
)
from umpire.rules.el_alamein.state import Alamein


def settle(game: Alamein, table: Table) -> None:
    steps.settle(game)
    air.settle(game, table)


SYSTEM = System(
    name="el-alamein",
    title="El Alamein (Europa)",
    credit="Jim Arnold, “El Alamein: Europa Demonstration Battle Number 1”, Europa magazine 28",
    chapters=[
        phases.chapter,
        offensive.chapter,
        combat.chapter,
        results.chapter,
        effort.chapter,
        calling.chapter,
        supply.chapter,
        air.chapter,
        orders.chapter,
        victory.chapter,
        corrections.chapter,
        calculators.chapter,
        odds.chapter,
        chart_chapter(results.RESULTS),
    ],
    scenario_type=scenario.Battle,
    faults=scenario.faults,
    describe=scenario.describe,
    game_type=Alamein,
    new_game=scenario.new_game,
    set_up=phases.set_up,
    settle=settle,
    status=views.status,
    offers=views.offers,
    board=views.board,
    tally=sheets.tally,
    roster=sheets.roster,
    card=sheets.card,
    gauges=sheets.gauges,
)
