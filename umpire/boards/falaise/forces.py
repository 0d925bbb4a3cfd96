"""The players, and their units on the table."""

from collections.abc import Sequence

from umpire.boards.lines import (
    Block,
    Frame,
    Line,
    Span,
    apart,
    beside,
    fit,
    joined,
    line,
    styled,
    width_of,
)
from umpire.boards.palette import side_role
from umpire.engine.text import counted
from umpire.rules.falaise.scenario import Side
from umpire.rules.falaise.state import Bank
from umpire.rules.falaise.views import Board, PlayerView, UnitView

SIDES = [side.value for side in Side]

_MOST_PIPS = 6
_NARROWEST = 18
_WITH_NOTES = 40  # the width at which a unit's row has room for words
_WITH_KIT = 66


def pips(unit: UnitView) -> Line:
    """● on the table, ▲ escaped, × lost."""
    marks = [("●", unit.on_table, side_role(unit.side, SIDES)), ("▲", unit.escaped, "good")]
    marks.append(("×", unit.lost, "bad"))
    if sum(number for _, number, _ in marks) > _MOST_PIPS:
        return line(*(Span(f"{n}{mark}", role) for mark, n, role in marks if n))
    return line(*(Span(mark * number, role) for mark, number, role in marks))


def note(unit: UnitView) -> Line:
    road = f"road {unit.road or '?'}" if unit.arriving else ""
    value = f"worth {unit.value}" if unit.value else ""
    far = "far bank" if unit.bank is Bank.FAR else ""
    words = [Span(value, "accent"), Span(road, "key"), Span(far, "water")]
    return joined(" ", [*words, Span(unit.duty or unit.position, "muted")])


def brief_note(unit: UnitView) -> Span:
    if unit.bank is Bank.FAR:
        return Span("↑", "water strong")
    return Span(f"»{unit.road or '?'}" if unit.arriving else "", "key")


def unit_row(unit: UnitView, width: int, frame: Frame, digits: int) -> Line:
    role = "changed" if unit.id in frame.changed else ""
    name = line(Span(unit.id.rjust(digits), "strong"), " ", unit.name)
    if width < _WITH_NOTES:
        row = apart(name, joined(" ", [brief_note(unit), pips(unit)]), width)
    else:
        named = min(width - 22, 24)
        kit = Span(unit.kit if width >= _WITH_KIT else "", "muted")
        words = line(fit(note(unit), 18), " ", kit) if kit.text else note(unit)
        words = note(unit) if width_of(note(unit)) > 18 else words
        row = fit(line(fit(name, named), " ", fit(pips(unit), _MOST_PIPS), words), width)
    return styled(row, role, f"show {unit.id}")


def player_row(player: PlayerView, width: int, frame: Frame) -> Line:
    role = side_role(player.side, SIDES)
    name = Span(player.name, f"{role} strong" + " changed" * (player.name in frame.changed))
    title = "commander" if player.commander and width >= 26 else player.side
    tag = Span(" DRAWS ", "accent chosen") if player.draws_next else Span(title, role)
    return styled(apart(line(name, " ⚑" * player.commander), tag, width), "panel")


def commands(board: Board, sides: Sequence[str], width: int, frame: Frame) -> list[Block]:
    """A block for each player of those sides: his name, then his units."""
    units = [unit for unit in board.units if unit.on_table]
    digits = max((len(unit.id) for unit in units), default=1)
    blocks = []
    for side in sides:
        own = [unit for unit in units if unit.side == side]
        for player in (player for player in board.players if player.side == side):
            rows = [unit_row(u, width, frame, digits) for u in own if u.player == player.name]
            blocks.append([player_row(player, width, frame), *rows])
        names = {player.name for player in board.players if player.side == side}
        if strays := [unit_row(u, width, frame, digits) for u in own if u.player not in names]:
            blocks.append([styled(apart("No player", side, width), "panel muted"), *strays])
    return blocks


def _flowed(blocks: Sequence[Block], columns: int) -> list[Block]:
    """The blocks in order down columns as short as may be, never leaving a heading at a foot."""
    rows = [(row, place == 0 and len(b) > 1) for b in blocks for place, row in enumerate(b)]
    height = max(-(-len(rows) // columns), 2)
    while True:
        filled: list[Block] = [[]]
        for row, heads in rows:
            if len(filled[-1]) + heads >= height:
                filled.append([])
            filled[-1].append(row)
        if len(filled) <= columns:
            return filled
        height += 1


def _whole(blocks: Sequence[Block], columns: int, height: int) -> list[Block] | None:
    """The blocks down columns with none split, if they will go."""
    filled: list[Block] = [[]]
    for block in blocks:
        if filled[-1] and len(filled[-1]) + len(block) > height:
            filled.append([])
        filled[-1] += block
    return filled if len(filled) <= columns and max(map(len, filled)) <= height else None


def laid_out(blocks: Sequence[Block], columns: int, height: int) -> list[Block]:
    return _whole(blocks, columns, height) or _flowed(blocks, columns)


def forces(board: Board, sides: Sequence[str], frame: Frame) -> Block:
    """In as few columns as will fit the frame's height, so that each row can say most."""
    most = max((frame.width + 1) // (_NARROWEST + 1), 1)
    for columns in range(max(frame.width // 120, 1), most + 1):
        blocks = commands(board, sides, (frame.width + 1) // columns - 1, frame)
        laid = laid_out(blocks, columns, frame.height)
        if max(map(len, laid)) <= frame.height:
            break
    return beside(*laid, gap=1)


def gone(units: Sequence[UnitView], side: str) -> Line:
    """What a side has had leave the table, in bases."""
    own = [unit for unit in units if unit.side == side]
    escaped, lost = sum(unit.escaped for unit in own), sum(unit.lost for unit in own)
    return joined(
        "  ",
        [
            Span(f"▲ {counted(escaped, 'base')} escaped" if escaped else "", "good"),
            Span(f"× {lost} lost" if lost else "", "bad"),
        ],
    )


def far_bank(units: Sequence[UnitView], frame: Frame) -> Line:
    """The strip above the river: who is over, and who has got clean away."""

    def named(unit: UnitView, role: str) -> Span:
        role += " changed" * (unit.id in frame.changed)
        return Span(f"{unit.id} {unit.name}" if roomy else unit.id, role, f"show {unit.id}")

    over = [unit for unit in units if unit.on_table and unit.bank is Bank.FAR]
    away = [unit for unit in units if unit.escaped and not unit.on_table]
    roomy = sum(len(unit.name) + 6 for unit in over + away) + 30 < frame.width
    left = joined(", ", (named(unit, side_role(unit.side, SIDES)) for unit in over))
    right = joined(", ", (named(unit, "good") for unit in away))
    exits = line(Span("▲ away ", "good strong"), right, " ") if right else ()
    return apart(line(Span(" Far bank  ", "muted"), left), exits, frame.width)
