"""What a new scenario starts from."""

from functools import cache

from umpire.content.files import ContentError
from umpire.content.forces import forces_place
from umpire.content.loading import read_scenario_file
from umpire.content.references import Data, put
from umpire.content.scenarios import list_scenarios
from umpire.content.shapes import scenario_shape
from umpire.engine.codec import plain


def model_scenario(system: str) -> Data:
    """The first shipped scenario of a system."""
    copy: Data = plain(_model(system))
    return copy


@cache
def _model(system: str) -> Data:
    for found in list_scenarios():
        if found.shipped and found.system == system:
            return read_scenario_file(found.path)[1]
    raise ContentError(f"No scenario is shipped for {system}, so there is none to start from.")


def blank_scenario(system: str, title: str) -> Data:
    """No forces and no story, but the usual decks and whatever else has no default."""
    shape = scenario_shape(system)
    model = model_scenario(system)
    data = {
        name: value
        for name, value in model.items()
        if shape.fields[name].required or shape.fields[name].is_deck
    }
    if place := forces_place(shape):
        data.pop(str(place[0]), None)
        put(data, shape, place, [])
    return data | {"title": title}


def starter_scenario(system: str, title: str) -> Data:
    """A blank one, but with the cards that every game of Falaise Gap is meant to have."""
    data = blank_scenario(system, title)
    if "pack" in data:
        cards = model_scenario(system)["pack"]["cards"]
        data["pack"]["cards"] = [c for c in cards if c.get("starts") or c.get("role") == "general"]
    return data
