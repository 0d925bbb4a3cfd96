"""Finds scenarios by name, and loads them."""

import tomllib
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import inspect

from umpire.content import folders
from umpire.content.files import ContentError, read_text
from umpire.engine.codec import plain, typed
from umpire.engine.scenario import Deck, Scenario
from umpire.engine.text import clean, did_you_mean
from umpire.rules import system_named

SHIPPED_ORDER = (
    "first-alamein",
    "ruweisat-ridge",
    "falaise-gap",
    "falaise-combat-team",
    "europa-alamein",
    "attack-on-the-march",
    "eastwall",
)


class ScenarioFile(NamedTuple):
    name: str
    title: str
    about: str
    system: str
    path: Path
    shipped: bool


def list_scenarios() -> list[ScenarioFile]:
    """The shipped scenarios, then the user's own. A broken file is listed under its name."""
    return [_glance(path) for path in _scenario_paths()]


def _scenario_paths() -> list[Path]:
    rank = {name: place for place, name in enumerate(SHIPPED_ORDER)}
    shipped = sorted(folders.shipped_scenarios_folder().glob("*.toml"))
    shipped.sort(key=lambda path: rank.get(path.stem, len(rank)))
    return [*shipped, *sorted(folders.scenarios_folder().glob("*.toml"))]


def _glance(path: Path) -> ScenarioFile:
    try:
        data = _parse(path)
    except ContentError:
        data = {}
    title, about, system = (clean(str(data.get(key, ""))) for key in ("title", "about", "system"))
    return ScenarioFile(
        path.stem, title or path.stem, about, system, path, folders.is_shipped(path)
    )


def find_scenario(name_or_path: str | Path) -> Path:
    if Path(name_or_path).is_file():
        return Path(name_or_path)
    paths = {path.stem: path for path in reversed(_scenario_paths())}
    name = str(name_or_path)
    if name not in paths:
        raise ContentError(f"There is no scenario or file “{name}”.{did_you_mean(name, paths)}")
    return paths[name]


def load_scenario(name_or_path: str | Path) -> Scenario:
    path = find_scenario(name_or_path)
    data = _parse(path)
    system = system_named(str(data.get("system", "")))
    data = _with_decks(data, inspect.type_info(system.scenario_type), path)
    try:
        scenario: Scenario = typed(data, system.scenario_type)
    except msgspec.ValidationError as error:
        raise ContentError(f"{path}: {error}") from None
    for name, value in scenario.house_rules.items():
        if name not in system.house_rules:
            advice = did_you_mean(name, system.house_rules)
            raise ContentError(f"{path}: there is no house rule “{name}”.{advice}")
        words = {True: "yes", False: "no"}[value] if isinstance(value, bool) else str(value)
        setting, _ = system.house_rules[name].kind.take(words.split(), None, name)
        scenario.house_rules[name] = plain(setting)
    if faults := [f"{path}: {fault.place}: {fault.cause}" for fault in system.faults(scenario)]:
        raise ContentError("\n".join(faults))
    return scenario


def _parse(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise ContentError(f"{path}: {error}") from None


def _with_decks(value: Any, kind: inspect.Type, path: Path) -> Any:
    match kind, value:
        case inspect.Metadata(type=inner), _:
            return _with_decks(value, inner, path)
        case inspect.UnionType(types=types), _:
            for each in types:
                value = _with_decks(value, each, path)
        case inspect.StructType(cls=cls), str() if issubclass(cls, Deck):
            return _parse(_find_deck(value, path))
        case inspect.StructType(fields=fields), dict():
            kinds = {field.encode_name: field.type for field in fields}
            return {
                k: _with_decks(v, kinds[k], path) if k in kinds else v for k, v in value.items()
            }
        case inspect.ListType(item_type=item), list():
            return [_with_decks(each, item, path) for each in value]
        case inspect.DictType(value_type=item), dict():
            return {key: _with_decks(each, item, path) for key, each in value.items()}
    return value


def _find_deck(name: str, scenario: Path) -> Path:
    for folder in (scenario.parent, folders.decks_folder(), folders.shipped_decks_folder()):
        path = folder / f"{name.removesuffix('.toml')}.toml"
        if path.is_file() and path != scenario:
            return path
    raise ContentError(f"{scenario}: there is no deck “{name}”.")
