"""Finds the chart among rows of cells: a title, the headings, a row a roll, then notes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from umpire.content.charts.cells import Row, column_of, names_the_die, rolls_of
from umpire.content.charts.header import Header, fault, quote
from umpire.content.charts.writer import ASSUMED, PARTIAL, PRACTICE
from umpire.engine.errors import AmbiguousError, MalformedError
from umpire.engine.text import LONGEST_NAME
from umpire.rules.charts import UNKNOWN, Chart
from umpire.rules.charts.chart import DICE, FROM_ZERO, LONGEST_RESULT, MOST_ROWS
from umpire.rules.charts.headings import is_odds

_LABEL_LINES = 3  # "Die" and "Roll" may each have a line between the headings and the rows
_LONGEST_NOTES = 2_000
_DIE = re.compile(r"\b(?:1|([23]))?(d[0-9]+)\b|\b(?:2|two) dice\b|\(0-9\)")


class NoChartError(MalformedError):
    """The rows hold nothing like a chart, so they may have been split the wrong way."""

    def __init__(self) -> None:
        super().__init__(
            "No chart was found. It needs a line of headings, such as 1:2 1:1 2:1 or -1 0 +1, "
            "and under it a line for each roll, starting with the roll."
        )


def read_grid(rows: Sequence[Row]) -> Chart:
    rows = [row for row in rows if not row.is_ruling]
    marks = {mark for mark in (PARTIAL, ASSUMED, PRACTICE) if any(mark in r.text for r in rows)}
    found = next(_headers(rows, least=1 if PARTIAL in marks else 2), None)
    if found is None:
        raise NoChartError
    header, top, first = found
    above = rows[:top]
    _check_one_header(header, above)
    header, below = _upright(header, rows[first:])
    columns = header.check()
    body = _Body(header)
    notes = body.read(below)
    labels = [*header.labels, *(row.text for row in [*rows[top + 1 : first], *above])]
    return Chart(
        title=_title(above),
        about=_about(notes, marks),
        columns=columns,
        rows=body.in_order(columns, gaps_allowed=PARTIAL in marks),
        die=_die(labels),
        partial=PARTIAL in marks,
        assumed=ASSUMED in marks and is_odds(columns[0]),
        practice=PRACTICE in marks,
    )


def _headers(rows: Sequence[Row], least: int = 2) -> Iterator[tuple[Header, int, int]]:
    """Each row of headings that has rows under it, with its place and that of the first."""
    for top, row in enumerate(rows):
        if len(row.filled) < 2 or not (header := Header.of(row)).is_likely(least):
            continue
        for first, under in enumerate(rows[top + 1 : top + 2 + _LABEL_LINES], top + 1):
            label, *cells = under.filled
            if (cells or least == 1) and (rolls_of(label) or column_of(label)):
                yield header, top, first
            if any(letter.isdigit() for letter in label) or Header.of(under).is_likely():
                break


def _check_one_header(header: Header, above: Sequence[Row]) -> None:
    """Some games print a row of odds for each terrain. The app can't know which is meant."""
    if above and (other := Header.of(above[-1])).is_likely(max(len(header.columns) - 1, 2)):
        lines = f"Lines {other.row.line} and {header.row.line}"
        raise AmbiguousError(f"{lines} are both rows of headings. Keep the one that applies.")


def _upright(header: Header, below: Sequence[Row]) -> tuple[Header, Sequence[Row]]:
    """Turns a chart that has the rolls along the top and the odds down the side."""
    tops = [header.row.cells[at] for at in header.columns]
    if not tops or not all(map(rolls_of, tops)):
        return header, below
    sides = list(takewhile(lambda row: ":" in (column_of(row.filled[0]) or ""), below))
    if all(rolls_of(row.filled[0]) for row in sides):
        faces = [str(face) for face in range(1, max(len(tops), 6) + 1)]
        if tops == faces and not any(map(names_the_die, header.labels)):
            raise AmbiguousError(
                f"Line {header.row.line}: 1 to {len(tops)} could be rolls or differentials. Put "
                "the rolls down the side, under the word Roll."
            )
        return header, below
    results = []
    for row in sides:
        if (cells := header.results(row)) is None:
            raise header.misfit(row)
        results.append(cells)
    line = header.row.line
    odds = Row(sides[0].line, [" ".join(header.labels), *(row.filled[0] for row in sides)])
    turned = [Row(line, list(cells)) for cells in zip(tops, *results, strict=True)]
    return Header.of(odds), [*turned, *below[len(sides) :]]


@dataclass
class _Body:
    header: Header
    rows: dict[int, tuple[Row, list[str]]] = field(default_factory=dict)  # by roll
    seen: set[str] = field(default_factory=set)  # every result so far

    def read(self, below: Sequence[Row]) -> Sequence[Row]:
        """Takes the rows of results, and returns the notes under them."""
        taken = 0
        while taken < len(below) and (not taken or self._belongs(below[taken])):
            self._take(below[taken])
            taken += 1
        notes = below[taken:]
        self._check_notes(notes)
        return notes

    def _belongs(self, row: Row) -> bool:
        """Whether it is meant as a row, sound or not. A note may start with a number too."""
        rolls = rolls_of(row.filled[0]) or rolls_of(row.filled[0].split()[0])
        if rolls and (rolls[0] - 1 == max(self.rows) or rolls[-1] + 1 == min(self.rows)):
            return self.header.results(row) is not None or self._has_results(row, share=4)
        fits = self.header.results(row) is not None
        return fits and (self._has_results(row) or bool(rolls and self._is_terse(row)))

    def _has_results(self, row: Row, share: int = 2) -> bool:
        cells = row.filled[1:] or row.filled[0].split()[1:]
        known = sum(cell in self.seen for cell in cells)
        return known * share >= max(len(cells), 1) or (share > 2 and self._is_terse(row))

    @staticmethod
    def _is_terse(row: Row) -> bool:
        """Results are codes. Prose has a word in lower case."""
        return not re.search(r"=|\b[a-z]{4,}\b", row.text)

    def _take(self, row: Row) -> None:
        rolls, results = rolls_of(row.filled[0]), self.header.results(row)
        if rolls is None:
            raise fault(row, f"{quote(row.filled[0])} is no roll. Start each row with its roll.")
        if results is None:
            raise self.header.misfit(row)
        if long := [cell for cell in results if len(cell) > LONGEST_RESULT]:
            raise fault(row, f"{quote(long[0])} is over the {LONGEST_RESULT} letters of a result.")
        for roll in rolls:
            if roll in self.rows:
                lines = f"Lines {self.rows[roll][0].line} and {row.line}"
                raise AmbiguousError(f"{lines} are both for a roll of {roll}. Keep one.")
            if len(self.rows) >= MOST_ROWS:
                raise fault(row, f"A chart can have at most {MOST_ROWS} rows.")
            self.rows[roll] = row, [UNKNOWN if cell == "?" else cell for cell in results]
        self.seen.update(filter(None, results))

    def _check_notes(self, notes: Sequence[Row]) -> None:
        """Rows that were taken for notes would be lost without a word."""
        for second, _, first in _headers(notes):
            if second.columns and second.results(notes[first]):
                lines = f"lines {self.header.row.line} and {second.row.line}"
                raise AmbiguousError(f"There are headings on {lines}. Keep one chart a file.")
        for row in notes:
            if rolls_of(row.filled[0]) and self.header.results(row) and self._has_results(row):
                cause = f"{quote(notes[0].text)} is not a row, yet line {row.line} is. Remove it."
                raise fault(notes[0], cause)

    def in_order(self, columns: list[str], *, gaps_allowed: bool) -> dict[str, list[str]]:
        given = list(self.rows)
        if (
            len(given) > 2
            and any({*pair} == {9, 0} for pair in pairwise(given))
            and not gaps_allowed
        ):
            line = self.rows[0][0].line
            raise AmbiguousError(f"Line {line}: a 0 beside 9 could be ten. Write 10, or move it.")
        rolls = sorted(given)
        for low, high in pairwise(rolls):
            if high > low + 1 and not gaps_allowed:
                raise fault(self.rows[high][0], f"There is no row for a roll of {low + 1}.")
        places = [list(self.header.columns.values()).index(column) for column in columns]
        return {str(roll): [self.rows[roll][1][at] for at in places] for roll in rolls}


def _title(above: Sequence[Row]) -> str:
    lines = [row.text.lstrip("# ") for row in above if not row.text.startswith("sep=")]
    titles = [line for line in lines if not all(map(names_the_die, line.split()))]
    return titles[0][:LONGEST_NAME].strip() if titles else ""


def _about(notes: Sequence[Row], marks: set[str]) -> str:
    own = [row.text for row in notes if not any(mark in row.text for mark in marks)]
    return " ".join(own)[:_LONGEST_NOTES].strip()


def _die(labels: list[str]) -> str:
    """The die, if it is named beside or above the headings. Otherwise it is asked for later."""
    found = _DIE.search(" ".join(labels).lower())
    if found is None:
        return ""
    die = (found[1] or "") + found[2] if found[2] else FROM_ZERO if "(" in found[0] else "2d6"
    return die if die in DICE else ""
