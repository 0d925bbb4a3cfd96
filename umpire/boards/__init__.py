"""Draws views as lines of styled text, for the screens, the room display and the command line.

Each system's board is a module of that name with a function `draw(board, frame)`.
"""

from importlib import import_module

from umpire.boards.lines import Block, Frame, text_of


def draw_board(system: str, board: object, frame: Frame) -> Block:
    module = import_module(f"umpire.boards.{system.replace('-', '_')}")
    lines: Block = module.draw(board, frame)
    while lines and not text_of(lines[-1]).strip():
        lines = lines[:-1]
    return lines
