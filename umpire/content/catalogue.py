"""Ready unit types, whose figures are app defaults."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from umpire.content.references import Data
from umpire.content.shapes import Shape
from umpire.content.sides import camp_of
from umpire.engine.text import fold


class ReadyType(NamedTuple):
    name: str
    theatre: str
    systems: list[str]  # those that look in its theatre first
    spellings: list[tuple[str, ...]]
    figures: Data

    @property
    def nation(self) -> str:
        return str(self.figures.get("nation", ""))

    def entry(self, shape: Shape) -> Data:
        """The figures that a unit or card of this shape has a field for."""
        figures = {**self.figures, "bases": self.figures["stands"]}
        sides = shape.fields["side"].choices if "side" in shape.fields else ()
        if (camp := camp_of(self.nation)) is not None and sides:
            figures["side"] = sides[camp]
        if camp == 0:
            del figures["nation"]  # only the Allies are told apart by nation
        return {name: figures[name] for name in shape.fields if name in figures}


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\W\d_]+|\d+", fold(text)))


@cache
def ready_types(system: str) -> list[ReadyType]:
    """All of them, with those of the system's own theatre first."""
    text = files("umpire.content").joinpath("catalogue.toml").read_text(encoding="utf-8")
    types = [
        ReadyType(
            figures["name"],
            theatre["name"],
            theatre["systems"],
            [_words(name) for name in (figures["name"], *figures.pop("also", []))],
            figures,
        )
        for theatre in tomllib.loads(text)["theatres"]
        for figures in theatre["types"]
    ]
    return sorted(types, key=lambda ready: system not in ready.systems)


def type_named_in(name: str, system: str) -> ReadyType | None:
    """The type whose name is most fully found in a unit's: `2nd Coy, Panzer III Ausf. J`."""
    words = _words(name)
    found = [
        ((words == spelling, system in ready.systems, len(spelling)), ready)
        for ready in ready_types(system)
        for spelling in ready.spellings
        if spelling[0] in words and _holds(words, spelling)
    ]
    return max(found, key=lambda pair: pair[0])[1] if found else None


def _holds(words: tuple[str, ...], spelling: tuple[str, ...]) -> bool:
    """Its first two words must stand together, or `Panzer Regt 5, II Bn` would be a Panzer II."""
    if spelling[0].isdigit() and len(spelling) == 1:
        return words == spelling  # the 88th Regiment has no 88s
    lead = spelling[:2]
    starts = (at for at in range(len(words)) if words[at : at + len(lead)] == lead)
    return any(set(spelling[2:]) <= set(words[at + 2 :]) for at in starts)
