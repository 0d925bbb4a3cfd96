"""A row of the few figures that players keep asking for, to be read from across the hall."""

from collections.abc import Sequence
from importlib import import_module
from typing import NamedTuple

from umpire.boards.large import large
from umpire.boards.lines import Block, Span, beside, box, fit, line, width_of
from umpire.session.replies import View

# The systems that have a module here, with a function `tiles(board, changed)`.
_TILED = ("combat-team", "falaise", "falaise-combat-team")
_NARROWEST = 20


class Tile(NamedTuple):
    caption: str
    figure: str
    role: str = ""


def tiles_of(view: View, changed: frozenset[str]) -> list[Tile]:
    """The most wanted come first."""
    if view.system not in _TILED:
        return []
    module = import_module(f"umpire.boards.display.{view.system.replace('-', '_')}")
    return list(module.tiles(view.board, changed))


def tile_row(tiles: Sequence[Tile], width: int) -> Block:
    """As many as fit, sharing what room is left."""
    shown: list[tuple[Tile, Block, int]] = []
    for tile in tiles:
        rows = large(tile.figure, width, tile.role)
        needs = max(width_of(rows[0]) + 4, _NARROWEST)
        if needs <= width:
            shown.append((tile, rows, needs))
            width -= needs
    shares = (width // len(shown) + (place < width % len(shown)) for place in range(len(shown)))
    return beside(*(_boxed(tile, rows, needs + next(shares)) for tile, rows, needs in shown))


def _boxed(tile: Tile, rows: Block, width: int) -> Block:
    return box(tile.caption, [fit(row, width - 2, "centre") for row in rows], width, height=5)


def doubled(rows: Block) -> Block:
    """Large type at twice the size: each half block becomes two whole ones."""
    pixels = [
        line(Span("".join("██" if cell in lit else "  " for cell in span.text), span.role))
        for (span,) in rows
        for lit in ("█▀", "█▄")
    ]
    return pixels[:-1]
