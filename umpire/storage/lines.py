"""A save is JSON lines. Each has its number and a checksum, so damage can be found and fenced.

    {"n":0,"doc":{"format":1,...},"crc":"89abcdef"}

Line 0 is the header and the rest are the journal. A journal line whose document starts with
`state` is a checkpoint.
"""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import msgspec

from umpire.storage.errors import SaveError
from umpire.storage.formats import check_format

HEADER = re.compile(rb'(?:\xef\xbb\xbf)?\{"n":0,"doc":\{"format":(\d{1,9})')
_SEAL = b',"crc":"%08x"}\n'
_SEAL_LENGTH = len(_SEAL % 0)
_NUMBER_AT = len(b'{"n":')
_CHECKPOINT = re.compile(rb'\{"n":\d+,"doc":\{"state":')
_WIDEST_GAP = 1_000_000  # lines


def sealed(number: int, document: Any) -> bytes:
    body = b'{"n":%d,"doc":%b' % (number, msgspec.json.encode(document))
    return body + _SEAL % zlib.crc32(body)


def document_of(line: bytes) -> dict[str, Any]:
    document: dict[str, Any] = msgspec.json.decode(line)["doc"]
    return document


def number_of(line: bytes) -> int | None:
    """The line's number, if its checksum holds."""
    if line[-_SEAL_LENGTH:] != _SEAL % zlib.crc32(line[:-_SEAL_LENGTH]):
        return None
    digits = line[_NUMBER_AT : line.index(b",")]
    return int(digits) if digits.isdigit() and len(digits) < 10 else None


def is_checkpoint(line: bytes) -> bool:
    return _CHECKPOINT.match(line) is not None


@dataclass
class Reading:
    """What is sound in a file, by line number, and what is not."""

    lines: list[bytes] = field(default_factory=list)
    unreadable: list[int] = field(default_factory=list)  # counted from 1, as an editor does
    unfinished: bool = False  # the file ends part-way through a line
    lost: list[int] = field(default_factory=list)  # journal numbers that have no sound line
    stranded: int = 0  # sound lines that can't be used, because they follow a lost one
    tidied: bool = False  # line endings, blank lines and the like differ from what was written

    @property
    def damaged(self) -> bool:
        return bool(self.unreadable or self.unfinished or self.lost or self.stranded)


def read_lines(rows: Iterable[bytes], name: str) -> Reading:
    """Checks every line and decodes none, so a long game opens nearly as fast as a short one."""
    reading = Reading()
    for place, row in enumerate(rows, 1):
        line, number = row, number_of(row)
        if number is None:
            line = _as_written(row)
            number, reading.tidied = number_of(line), True
        if not reading.lines and line.strip():
            _check_header(line, number, name)
        if number is not None and 0 <= number - len(reading.lines) < _WIDEST_GAP:
            _keep(reading, number, line)
        elif not row.endswith(b"\n"):
            reading.unfinished = True
        elif line.strip():
            reading.unreadable.append(place)
    _fence(reading, name)
    return reading


def _as_written(row: bytes) -> bytes:
    """Undoes what mail programs and editors do to a text file."""
    return row.removeprefix(b"\xef\xbb\xbf").strip() + b"\n"


def _check_header(line: bytes, number: int | None, name: str) -> None:
    header = HEADER.match(line)
    if not header:
        raise SaveError(f"{name} is not an Umpire save. The file has not been changed.")
    check_format(int(header[1]), name)
    if number != 0:
        raise SaveError(
            f"{name} is damaged in line 1, which says what game it is, so it can't be opened."
            " The file has not been changed."
        )


def _keep(reading: Reading, number: int, line: bytes) -> None:
    for gap in range(len(reading.lines), number):
        reading.lost.append(gap)
        reading.lines.append(sealed(gap, {"kind": "lost"}))
    reading.lines.append(line)


def _fence(reading: Reading, name: str) -> None:
    """The state is the last checkpoint and the patches after it, as far as the first gap."""
    lines = reading.lines
    if not lines:
        raise SaveError(f"{name} is empty, so it is not an Umpire save.")
    checkpoint = next((n for n in reversed(range(len(lines))) if is_checkpoint(lines[n])), None)
    if checkpoint is None:
        raise SaveError(
            f"{name} is damaged or cut short before the game's set-up, so it can't be opened."
            " The file has not been changed."
        )
    if gaps := [number for number in reading.lost if number > checkpoint]:
        reading.stranded = len(lines) - gaps[0] - len(gaps)
        del lines[gaps[0] :]


def damage_in(reading: Reading) -> str:
    """What couldn't be read, and what that costs, in a sentence or two."""
    said = []
    if places := reading.unreadable:
        more = f" and {len(places) - 1} more" if places[1:] else ""
        said.append(f"Line {places[0]}{more} could not be read.")
    elif reading.lost:
        said.append(f"Line {reading.lost[0] + 1} is missing.")
    if reading.unfinished:
        said.append("The last line was cut short, so the game is as it stood before it.")
    if reading.stranded:
        said.append(f"The game is as it stood before that; {reading.stranded} later lines need it.")
    elif reading.lost and reading.lost[-1] < len(reading.lines):
        said.append("The game is up to date, but the log has a gap that undo can't cross.")
    return " ".join(said)
