"""The sequence of play, with what must be remembered at the start of each phase."""

from typing import Annotated

from umpire.engine.chapter import Chapter
from umpire.engine.errors import ImpossibleError
from umpire.engine.events import Tone
from umpire.engine.kinds import Number, one_of
from umpire.engine.table import Table
from umpire.engine.text import counted, figure, listed
from umpire.rules.el_alamein import air, offensive, orders, supply, victory
from umpire.rules.el_alamein.forces import ALLIES, AXIS, Side, adjective, enemy_of
from umpire.rules.el_alamein.state import Account, Alamein, Phase, empty_ledger

chapter = Chapter("The turn")

COMPONENTS = chapter.printed(
    "components",
    "Use the counters and map 19 from Western Desert, with the base rules of that game, of "
    "Balkan Front, or any mix of the two.",
)
LENGTH = chapter.printed(
    "length", "Play opens with the Allied Offensive Phase of Oct II 1942, and ends with that turn."
)
WHOLE_TURN = chapter.ruling("whole-turn", "The turn includes the Axis half.")
PHASES = chapter.default(
    "phases",
    "Each side's half of the turn goes: Initial, Offensive (if declared), Movement, Air, Combat, "
    "Exploitation, Final.",
)
CATCHING_UP = chapter.default(
    "catching-up",
    "An attack typed before its side's combat phase moves play on to that phase.",
)


def phase_name(game: Alamein) -> str:
    return f"{adjective(game.acting)} {game.phase.heading}"


def set_up(game: Alamein, table: Table) -> None:
    table.remind(COMPONENTS)
    _open(game, table, game.phase)


def _open(game: Alamein, table: Table, phase: Phase) -> None:
    game.phase = phase
    rule = offensive.ORDER if phase.is_offensive else PHASES
    text = f"{game.turns[game.turn]}: {phase_name(game)}"
    table.tell(text, rule, tone=Tone.HEADING, side=game.acting)
    match phase:
        case Phase.OFFENSIVE_AIR:
            table.remind(offensive.AIR_ELIGIBILITY)
            table.remind(offensive.MISSIONS)
        case Phase.OFFENSIVE_MOVEMENT:
            _remind_of_eligibility(game, table)
        case Phase.OFFENSIVE_COMBAT:
            table.remind(offensive.NORMAL_COMBAT)
            table.remind(supply.OFFENSIVE_SUPPLY)
            _remind_of_orders(game, table)
        case Phase.COUNTERATTACK:
            table.remind(offensive.COUNTERATTACK)
        case Phase.MOVEMENT if game.phasing == AXIS and orders.axis_may_not_retreat(game):
            table.remind(orders.NO_RETREAT)
        case Phase.COMBAT:
            _remind_of_the_offensive(game, table)
            _remind_of_orders(game, table)
        case Phase.FINAL:
            air.call_for_checks(game, table)


def _remind_of_eligibility(game: Alamein, table: Table) -> None:
    table.remind(offensive.GROUND_ELIGIBILITY)
    if game.turn == 0:
        table.remind(offensive.FIRST_TURN)
    table.remind(offensive.TWO_COUNTERS)
    table.remind(offensive.MOVEMENT)


def _remind_of_orders(game: Alamein, table: Table) -> None:
    if game.special_orders and game.phasing == ALLIES:
        table.remind(orders.PRESS_ON)


def _remind_of_the_offensive(game: Alamein, table: Table) -> None:
    if resting := game.resting[game.phasing]:
        table.remind(offensive.RESTING, f"Counterattacked, so can't attack now: {listed(resting)}.")
    if short := supply.shortfall_of(game, game.phasing):
        used = game.ledger[game.phasing][Account.OFFENSIVE].total
        text = f"The Offensive Phase used {figure(used)} RE: use at least {figure(short)} more now."
        table.remind(supply.MATCHING, text)


def _close(game: Alamein, table: Table) -> None:
    if game.phase is Phase.COMBAT:
        supply.warn_of_shortfall(game, table)
        game.resting[game.phasing] = []


def combat_phase(game: Alamein, table: Table, side: str, declared: Phase) -> Phase:
    """The phase of an attack that was declared in that one. Play moves on to it if need be, but
    never for an attack that has been waiting on the due list since an earlier phase."""
    own = (Phase.OFFENSIVE_COMBAT, Phase.COMBAT) if side == game.phasing else (Phase.COUNTERATTACK,)
    ahead = next((phase for phase in declared.onwards if phase in own), None)
    if declared is game.phase:
        table.require(bool(ahead), PHASES, f"The {side} can't attack in the {phase_name(game)}")
        if ahead and ahead is not game.phase:
            _open(game, table, ahead)
            if (declared, ahead) == (Phase.OFFENSIVE_AIR, Phase.OFFENSIVE_COMBAT):
                table.remind(offensive.GROUND_ELIGIBILITY)
                table.remind(offensive.TWO_COUNTERS)
    return ahead or declared


def require_play(game: Alamein) -> None:
    if game.ended:
        raise ImpossibleError("The game is over. Undo, or `set phase`, takes it up again.")


@chapter.verb("next", key="n", example="n")
def next_phase(game: Alamein, table: Table) -> None:
    """Go on to the next phase. Whatever is still owed stays on the due list."""
    require_play(game)
    if game.due:
        table.tell(f"Still owed: {'; '.join(due.label for due in game.due)}")
    _close(game, table)
    if game.phase is not Phase.FINAL:
        _open(game, table, game.phase.onwards[1])
    elif game.phasing == game.sides[0]:
        game.phasing = enemy_of(game.phasing)
        _open(game, table, Phase.INITIAL)
    elif game.turn + 1 < len(game.turns):
        game.turn, game.phasing = game.turn + 1, game.sides[0]
        game.ledger = {side: empty_ledger() for side in game.sides}
        _open(game, table, Phase.INITIAL)
    else:
        _finish(game, table)


@chapter.verb("offensive", example="offensive")
def declare_offensive(game: Alamein, table: Table) -> None:
    """Open an Offensive Phase. The phasing side declares it in its Initial Phase."""
    require_play(game)
    if game.phase.is_offensive:
        raise ImpossibleError("The Offensive Phase is under way already.")
    reason = "An Offensive Phase is declared in the Initial Phase"
    table.require(game.phase is Phase.INITIAL, offensive.ORDER, reason)
    _open(game, table, Phase.OFFENSIVE_AIR)


@chapter.verb("end", example="end")
def end(game: Alamein, table: Table) -> None:
    """End the game now, and judge it as it stands."""
    require_play(game)
    _close(game, table)
    _finish(game, table)


def _finish(game: Alamein, table: Table) -> None:
    game.ended = True
    now = victory.standing_of(game)
    table.tell(
        f"The game is over: {now.verdict}",
        victory.ALLIED_VICTORY if now.winner == ALLIES else victory.AXIS_VICTORY,
        tone=Tone.NOTABLE,
        side=now.winner,
        working=[f"{c.text}: {'yes' if c.met else 'no'}" for c in (*now.allied, now.axis)],
    )


@chapter.verb("set phase", example="set phase combat axis")
def set_phase(
    game: Alamein,
    table: Table,
    phase: Annotated[Phase, one_of("phase", Phase)],
    side: Annotated[Side, "Whose half of the turn it is"] = "",
) -> None:
    """Go straight to a phase, in this half of the turn or a named side's."""
    before = phase_name(game)
    game.phase, game.phasing, game.ended = phase, side or game.phasing, False
    table.tell(f"{before} → {phase_name(game)}")
    if phase is Phase.FINAL:
        air.call_for_checks(game, table)


@chapter.verb("set turn", example="set turn 1")
def set_turn(game: Alamein, table: Table, number: Annotated[int, Number(1, 999)]) -> None:
    """Go to a turn of the scenario, counting from 1."""
    if number > len(game.turns):
        raise ImpossibleError(f"This scenario has only {counted(len(game.turns), 'turn')}.")
    table.tell(f"{game.turns[game.turn]} → {game.turns[number - 1]}")
    game.turn, game.ended = number - 1, False
