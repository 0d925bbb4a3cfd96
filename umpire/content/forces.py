"""A scenario's main list, of units or unit cards, and the formations that they belong to."""

from collections.abc import Iterable
from itertools import chain, count

from umpire.content.references import Data, side_names, value_at
from umpire.content.shapes import Shape
from umpire.engine.patches import Path as Place

# The figures that make a unit what it is. They are asked for; the rest can be left to defaults.
ESSENTIALS = ("side", "stands", "bases", "factor", "armour", "value")

# No I or O: `i4` is an interdiction die, and `o1` looks like a number.
_LETTERS = ("ABCDEFGH", "JKLMNPQRSTUVWXYZ")


def forces_place(shape: Shape) -> Place | None:
    """Where a system keeps its units, if it has any."""
    for place in entry_lists(shape):
        if is_forces(shape.at(*place)):
            return place
    return None


def is_forces(shape: Shape) -> bool:
    return shape.is_entries and not {"stands", "bases"}.isdisjoint(shape.item.fields)


def entry_lists(shape: Shape) -> list[Place]:
    """Every list of records in a scenario and its decks."""
    places: list[Place] = []
    for name, inner in shape.fields.items():
        places += [(name,)] if inner.is_entries else [(name, *p) for p in entry_lists(inner)]
    return places


def has_formations(shape: Shape, place: Place) -> bool:
    return "formation" in shape.at(*place).item.fields and "formations" in shape.fields


def side_of(entry: Data, data: Data, shape: Shape, place: Place) -> str:
    if not has_formations(shape, place):
        return str(value_at(entry, shape.at(*place).item, ("side",)))
    own = (each["side"] for each in data.get("formations", []) if each["id"] == entry["formation"])
    return str(next(own, ""))


def formation_id(side: str, data: Data, shape: Shape, taken: Iterable[str] = ()) -> str:
    """The first side's formations are lettered from A, and the second's from J."""
    used = {each.lower() for each in chain(taken, (f["id"] for f in data.get("formations", [])))}
    own, other = _LETTERS[::-1] if side in side_names(data, shape)[1:] else _LETTERS
    letters = own + other
    pairs = (first + second for first in letters for second in letters)
    return next(
        name for name in chain(letters, pairs, ["?"]) if name.lower() not in used or name == "?"
    )


def unit_id(formation: str, taken: set[str]) -> str:
    """`a1`, `a2`… `taken` holds the ids in use, in lower case, and gains this one."""
    stem = formation.lower() + ("-" if formation[-1:].isdigit() else "")
    taken.add(free := next(name for n in count(1) if (name := f"{stem}{n}") not in taken))
    return free


def ids_of(entries: Iterable[Data]) -> set[str]:
    return {entry["id"].lower() for entry in entries if "id" in entry}
