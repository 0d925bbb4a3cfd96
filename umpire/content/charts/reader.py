"""Text or cells in, a chart out."""

from collections.abc import Iterable, Sequence

from umpire.content.charts.cells import Row, tidy
from umpire.content.charts.grid import NoChartError, read_grid
from umpire.content.charts.splitting import by_separator, by_spaces, by_wide_gaps
from umpire.content.charts.stream import read_stream
from umpire.engine.errors import AmbiguousError, MalformedError
from umpire.rules.charts import Chart

LONGEST_CHART = 100_000  # characters, with its title and notes


def chart_from_rows(rows: Iterable[Sequence[str]]) -> Chart:
    """From the cells of a spreadsheet. Keep its empty rows, so that messages count rows right."""
    sheet = [list(row) for row in rows]
    _check_length(sum(len(cell) + 1 for row in sheet if any(row) for cell in row))
    width = max(map(len, sheet), default=0)
    filled = [(number, row) for number, row in enumerate(sheet, 1) if any(row)]
    _check_length(width * len(filled))
    return read_grid(
        [Row(number, [*map(tidy, row), *[""] * (width - len(row))]) for number, row in filled]
    )


def chart_from_text(text: str) -> Chart:
    _check_length(len(text))
    if not text.strip():
        raise MalformedError("It is empty.")
    for rows in by_separator(text):
        try:
            return read_grid(rows)
        except NoChartError:
            continue
    return _from_spaced_text(text)


def _from_spaced_text(text: str) -> Chart:
    """Spaces may part cells or lie within them, and a copy from a PDF breaks lines anywhere."""
    errors: list[MalformedError] = []
    for read, split in (
        (read_grid, by_wide_gaps),
        (read_grid, by_spaces),
        (read_stream, by_spaces),
    ):
        try:
            return read(split(text))
        except AmbiguousError:
            raise
        except MalformedError as error:
            errors.append(error)
    wide, spaced, stream = errors
    raise next((e for e in (spaced, wide, stream) if not isinstance(e, NoChartError)), spaced)


def _check_length(characters: int) -> None:
    if characters > LONGEST_CHART:
        raise MalformedError(f"A chart can have at most {LONGEST_CHART:,} characters.")
