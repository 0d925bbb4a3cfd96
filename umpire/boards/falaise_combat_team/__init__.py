"""The board with everything on it: the river above, and the card beside both sides' formations.

It is made of the two games' own panels.
"""

from umpire.boards import falaise
from umpire.boards.combat_team import deck
from umpire.boards.falaise import cards, river
from umpire.boards.falaise.forces import SIDES, far_bank, gone
from umpire.boards.falaise_combat_team.forces import Style, in_columns, tallest
from umpire.boards.lines import Block, Frame, Line, Span, apart, beside, box, fit, joined, line
from umpire.boards.palette import side_role
from umpire.engine.text import counted, percent
from umpire.rules.falaise.scenario import Side
from umpire.rules.falaise_combat_team.views import Board, ForceView

_ROOMY = Frame(110, 24)
_VAST = Frame(170, 36)
_NARROWEST = 30  # of a column of units
_STYLES = (Style(ladders=True, tall=True), Style(ladders=True), Style())


def draw(board: Board, frame: Frame) -> Block:
    roomy = frame.width >= _ROOMY.width and frame.height >= _ROOMY.height
    rows = _roomy(board, frame) if roomy else _compact(board, frame)
    return [fit(row, frame.width) for row in rows]


def _title(force: ForceView) -> Line:
    name = Span(force.side.upper(), f"{side_role(force.side, SIDES)} strong")
    return line(name, Span(f" · {counted(force.cards, 'card')} in hand", "muted"))


def _compact(board: Board, frame: Frame) -> Block:
    """The acting side is in sight, and the other is a page down."""
    view, card = board.gap.river, board.deck.card
    acting, other = board.forces[::-1] if card and card.side == Side.ALLIED else board.forces
    top = [
        *river.stream(view, frame.width, 3),
        *river.captions(view, frame, rows=2),
        river.general_line(view, frame, _title(acting)),
    ]
    left = _small_card(board, frame.height - len(top))
    room = frame._replace(width=max(frame.width - 15, 1), height=frame.height - len(top))
    across = max(room.width // _NARROWEST, 1)
    first, second = (
        beside(*in_columns(board, force, room, across, Style()), gap=1) for force in (acting, other)
    )
    if second and len(first) + len(second) >= room.height:
        first += [()] * (room.height - len(first))
    return top + beside(left, [*first, *([_title(other), *second] if second else [])], gap=1)


def _small_card(board: Board, height: int) -> Block:
    if board.deck.card is None and _is_drawing(board):
        return cards.drawn_card(board.gap.pack, 14, max(min(height, 9), 5))
    size = deck.Size.SMALL if height >= 10 else deck.Size.BARE
    ends = percent(board.deck.next_card["End of Turn"])
    odds = apart(Span("End next", "muted", "lookup deck"), ends, 14)
    return [*deck.card_lines(board.deck.card, SIDES, 14, size), odds]


def _is_drawing(board: Board) -> bool:
    return any(player.draws_next or player.drew for player in board.gap.players)


def _roomy(board: Board, frame: Frame) -> Block:
    vast = frame.width >= _VAST.width and frame.height >= _VAST.height
    view = board.gap.river
    top = [
        *([far_bank(board.gap.units, frame)] if vast else []),
        *river.stream(view, frame.width, 6 if vast else 4),
        *river.captions(view, frame, rows=2),
        *(river.approaches(view, frame.width) if vast else []),
        river.general_line(view, frame, line(river.sections(view))),
    ]
    width, height = 40 if vast else 26, frame.height - len(top)
    if board.deck.card is None and _is_drawing(board):
        left = falaise.pack_panel(board.gap, width, height)
    else:
        left = deck.deck_panel(board.deck, SIDES, width, height + 2)[:height]
    sides = _sides(board, frame._replace(width=frame.width - width - 1, height=height))
    return top + beside(left, sides, gap=1)


def _sides(board: Board, frame: Frame) -> Block:
    """The most generous layout that holds every unit: styles first, and then more columns."""
    most = max(frame.width // _NARROWEST, 2)
    splits = [(total - n, n) for total in range(2, most + 1) for n in range(1, total)]
    layouts = [((1, 1), style) for style in _STYLES if not style.tall or frame.width >= 136]
    for split, style in [*layouts, *((split, Style()) for split in splits[1:])]:
        boxes = _boxes(board, frame, split, style)
        if tallest(boxes) <= frame.height:
            return beside(*boxes)
    return beside(*_boxes(board, frame, (most - most // 2, most // 2), Style()))


def _boxes(board: Board, frame: Frame, split: tuple[int, int], style: Style) -> list[Block]:
    german = frame.width * split[0] // sum(split)
    widths = (german, frame.width - german)
    return [
        _box(board, force, frame._replace(width=width), columns, style)
        for force, width, columns in zip(board.forces, widths, split, strict=True)
    ]


def _box(board: Board, force: ForceView, frame: Frame, columns: int, style: Style) -> Block:
    inside = frame._replace(width=frame.width - 2, height=frame.height - 2)
    rows = beside(*in_columns(board, force, inside, columns, style), gap=1)
    notes: list[Line | Span] = [gone(board.gap.units, force.side)]
    if force.side == Side.ALLIED:
        notes += [falaise.air_strikes(board.gap), Span(board.gap.liaison, "muted")]
    if len(rows) < inside.height:
        rows += [*[()] * (inside.height - len(rows) - 1), joined("  ", notes)]
    acting = any(command.formation.acting for command in force.commands)
    role = side_role(force.side, SIDES) if acting else "edge"
    return box(_title(force), rows, frame.width, role=role)
