"""What can go wrong with a save."""

from umpire.engine.errors import UmpireError


class SaveError(UmpireError):
    """A save can't be read or written. The message names the file and the cause."""


def cause_of(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
