"""One widget that draws every row of a screen, and repaints only the rows that changed."""

from functools import lru_cache
from itertools import zip_longest

from rich.cells import cell_len
from rich.segment import Segment
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from umpire.boards.lines import Block, Line, fit
from umpire.boards.palette import style_of


class Canvas(Widget):
    def __init__(self) -> None:
        super().__init__()
        self.rows: Block = []

    def show(self, rows: Block) -> None:
        changed = [y for y, (old, new) in enumerate(zip_longest(self.rows, rows)) if old != new]
        self.rows = rows
        if changed:
            self.refresh(*(Region(0, y, self.size.width, 1) for y in changed))

    def render_line(self, y: int) -> Strip:
        row = self.rows[y] if y < len(self.rows) else ()
        return _strip(row, self.size.width, self.app.current_theme.dark, self.app.no_color)

    def click_at(self, x: int, y: int) -> str:
        """The line that a click here stands for, if any."""
        for span in self.rows[y] if 0 <= y < len(self.rows) else ():
            x -= cell_len(span.text)
            if x < 0:
                return span.click
        return ""


@lru_cache(maxsize=512)
def _strip(row: Line, width: int, dark: bool, no_colour: bool) -> Strip:
    spans = fit(row, width)
    styles = (style_of(f"page {span.role}", dark) for span in spans)
    return Strip(
        (
            Segment(span.text, style.without_color if no_colour else style)
            for span, style in zip(spans, styles, strict=True)
        ),
        width,
    )
