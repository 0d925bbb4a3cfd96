"""Reads, creates and appends to the file on disk. Only one writer holds a save at a time."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from umpire.storage.errors import SaveError, cause_of
from umpire.storage.lines import HEADER, Reading, damage_in, number_of, read_lines

_TAIL = 16_384  # bytes: more than any line but a checkpoint


class Stamp(NamedTuple):
    """Changes whenever anybody writes to a file or replaces it."""

    inode: int
    size: int
    changed: int

    @classmethod
    def of(cls, status: os.stat_result) -> "Stamp":
        return cls(status.st_ino, status.st_size, status.st_mtime_ns)


@contextmanager
def _failing_as(doing: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"Can't {doing} {path}: {cause_of(error)}.") from error


def is_save(path: Path) -> bool:
    try:
        with path.open("rb") as file:
            return HEADER.match(file.read(64)) is not None
    except OSError:
        return False


def stamp_of(path: Path) -> Stamp:
    with _failing_as("read", path):
        return Stamp.of(path.stat())


def read_file(path: Path) -> Reading:
    with _failing_as("read", path), path.open("rb") as file:
        # Refused on its first bytes, so that a huge file with no line ends is never read whole.
        rows = file if HEADER.match(file.peek(64).lstrip()) else file.read(64).splitlines()
        return read_lines(rows, str(path))


def read_on(path: Path, lines: list[bytes]) -> list[bytes] | None:
    """The whole lines that follow these in the file, or None if it no longer holds them."""
    with _failing_as("read", path), path.open("rb") as file:
        file.seek(sum(map(len, lines)) - len(lines[-1]))
        if file.readline() != lines[-1]:
            return None
        more = [row for row in file if row.endswith(b"\n")]
    sound = all(number_of(row) == number for number, row in enumerate(more, len(lines)))
    return more if sound else None


def read_ends(path: Path) -> list[bytes]:
    """The sound ones of the first and last lines: enough to list a save without opening it."""
    with _failing_as("read", path), path.open("rb") as file:
        first = file.readline() if HEADER.match(file.peek(64)) else b""
        size = file.seek(0, os.SEEK_END)
        for reach in (_TAIL, 128 * _TAIL):
            file.seek(max(size - reach, len(first)))
            last = file.readlines()[-1:]
            if last and number_of(last[0]):
                return [first, *last] if number_of(first) == 0 else []
    return [first] if number_of(first) == 0 else []


class SaveFile:
    """A save held open for appending, under its lock."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock, Timeout  # slow to import, and readers take no lock

        self.path = Path(os.path.realpath(path))
        # The system frees the lock when its process dies, so a crash never blocks a save.
        lock = self.path.with_name(f".{self.path.name}.lock")
        self._lock = FileLock(lock, timeout=0, thread_local=False)
        self._stamp = Stamp(0, 0, 0)
        with _failing_as("write to", path):
            try:
                self._lock.acquire()
            except Timeout:
                raise SaveError(
                    f"{path} is open in another Umpire. Close it there first."
                ) from None

    @classmethod
    def create(cls, path: Path, lines: Iterable[bytes]) -> "SaveFile":
        if os.path.lexists(path):
            raise SaveError(f"{path} already exists, and a save is never overwritten.")
        with _failing_as("create", path):
            path.parent.mkdir(parents=True, exist_ok=True)
        save = cls(path)
        with save._released_on_failure(), _failing_as("create", path):
            _write_new(save.path, lines)
            save._stamp = stamp_of(save.path)
        return save

    @classmethod
    def open(cls, path: Path) -> tuple["SaveFile", list[bytes], str]:
        """The file, its sound lines, and what to tell the umpire if it needed repair."""
        if not is_save(path):
            read_file(path)  # says why, before a lock file is left beside a stranger
        save = cls(path)
        with save._released_on_failure(), _failing_as("write to", path):
            reading = read_file(path)
            save.path.open("ab").close()  # a read-only save is reported now, not mid-turn
            notice = save._repair(reading) if reading.damaged or reading.tidied else ""
            save._stamp = stamp_of(save.path)
        return save, reading.lines, notice

    def append(self, line: bytes) -> None:
        """Returns once the line is on the disk. On failure the file is as it was.

        The file is opened afresh each time, so that a save which was moved, deleted or replaced
        is noticed, and so that Windows lets other programs copy or rename it.
        """
        try:
            with self.path.open("r+b", buffering=0) as file:
                if Stamp.of(os.fstat(file.fileno())) != self._stamp:
                    raise OSError(0, "another program has changed or replaced it")
                try:
                    file.seek(0, os.SEEK_END)
                    _write_all(file.fileno(), line)
                except BaseException:
                    file.truncate(self._stamp.size)
                    self._stamp = Stamp.of(os.fstat(file.fileno()))
                    raise
            self._stamp = Stamp.of(self.path.stat())
        except OSError as error:
            raise SaveError(
                f"NOT SAVED, so not done. Can't write to {self.path}: {cause_of(error)}."
                " The game so far is safe in memory: type save and a new file name."
            ) from error

    def close(self) -> None:
        with suppress(OSError):
            self._lock.release()

    @contextmanager
    def _released_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def _repair(self, reading: Reading) -> str:
        """Rewrites the file from its sound lines, once a copy of any damage is safe beside it."""
        notice = ""
        if reading.damaged:
            kept = _unused(self.path, "damaged")
            _write_new(kept, [self.path.read_bytes()])
            notice = (
                f"{self.path.name} was damaged. {damage_in(reading)} It is kept as {kept.name}."
            )
        mended = _unused(self.path, "mending")
        _write_new(mended, reading.lines)
        mended.replace(self.path)
        _sync_folder(self.path.parent)
        return notice


def _unused(path: Path, word: str) -> Path:
    names = (path.with_name(f"{path.name}.{word}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _write_new(path: Path, lines: Iterable[bytes]) -> None:
    file = path.open("xb", buffering=0)
    try:
        with file:
            _write_all(file.fileno(), b"".join(lines))
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    _sync_folder(path.parent)


def _write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Makes a new name durable. Windows can't open a folder, and doesn't need to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
