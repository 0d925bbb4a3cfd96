"""Writes that are on the disk when they return, on Linux, macOS and Windows."""

import os
import shutil
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path


def append(path: Path, data: bytes) -> None:
    """Adds all of the data to a file that exists, or none of it."""
    with path.open("r+b", buffering=0) as file:
        size = file.seek(0, os.SEEK_END)
        try:
            _write_all(file.fileno(), data)
        except BaseException:
            file.truncate(size)
            raise


def write_new(path: Path, data: bytes) -> None:
    """Never writes over a file, and leaves none if it fails."""
    file = path.open("xb", buffering=0)
    try:
        with file:
            _write_all(file.fileno(), data)
    except BaseException:
        path.unlink(missing_ok=True)
        raise
    _sync_folder(path.parent)


def rewrite(path: Path, data: bytes) -> None:
    """Whenever it is interrupted, the file is either all old or all new."""
    new = unused_beside(path, "mending")
    write_new(new, data)
    try:
        with suppress(OSError):  # a memory stick has no permissions to copy
            shutil.copymode(path, new)
        new.replace(path)
    finally:
        new.unlink(missing_ok=True)
    _sync_folder(path.parent)


def unused_beside(path: Path, word: str) -> Path:
    names = (path.with_name(f"{path.name}.{word}-{number}") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _write_all(descriptor: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(descriptor, rest) :]
    _sync(descriptor)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There, fsync stops at the drive's cache. Network drives refuse the stronger call.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def _sync_folder(folder: Path) -> None:
    """Makes a new name durable. Windows can't open a folder, and goes without."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
