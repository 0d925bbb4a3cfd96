"""Which of a scenario's two sides a name such as `British` or `DAK` stands for."""

from collections.abc import Sequence

from umpire.content.values import key_of

_CAMPS = (
    "axis german germans germany deutsch italian italians italy dak afrika_korps panzerarmee"
    " wehrmacht ss achse",
    "allies allied british britain uk commonwealth eighth_army 8th_army american americans us usa"
    " canadian canadians polish poles french free_french australian australians indian"
    " new_zealand south_african soviet soviets russian russians alliierte",
)
_CAMP_BY_NAME = {name: camp for camp, names in enumerate(_CAMPS) for name in names.split()}


def camp_of(name: str) -> int | None:
    """0 for the Axis, 1 for the Allies, or None for a name that doesn't tell."""
    return _CAMP_BY_NAME.get(key_of(name))


def side_meant(name: str, sides: Sequence[str]) -> str | None:
    if same := [side for side in sides if key_of(side) == key_of(name)]:
        return same[0]
    allied = [side for side in sides if camp_of(side) == camp_of(name) is not None]
    return allied[0] if len(allied) == 1 else None
