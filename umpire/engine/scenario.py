"""What every scenario and deck file has, whatever its system."""

from typing import Any

from msgspec import Struct

from umpire.engine.patches import Path


class Scenario(Struct, kw_only=True):
    """A system's scenario type extends this. Its fields are the fields of the TOML file."""

    system: str
    title: str
    about: str = ""
    briefings: dict[str, str] = {}  # by side
    house_rules: dict[str, Any] = {}


class Deck(Struct, kw_only=True):
    """A scenario field of this type holds a deck, or the name of a file in `decks/`."""

    title: str = ""
    about: str = ""


class Fault(Struct, frozen=True):
    """Something wrong in a scenario or deck. `place` is a path such as ("units", 2, "id")."""

    place: Path
    cause: str
