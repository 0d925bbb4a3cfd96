"""The rule systems. Each is a package of that name that defines `SYSTEM`. All are pure."""

from importlib import import_module
from typing import Any

from umpire.engine.errors import MalformedError
from umpire.engine.system import System
from umpire.engine.text import did_you_mean

SYSTEMS = [
    "combat-team",
    "falaise",
    "falaise-combat-team",
    "el-alamein",
    "attack-on-the-march",
    "eastwall",
]


def system_named(name: str) -> System[Any, Any]:
    """Imports a system when it is first wanted, so that one game doesn't pay for six."""
    if name not in SYSTEMS:
        raise MalformedError(f"There is no rule system “{name}”.{did_you_mean(name, SYSTEMS)}")
    system: System[Any, Any] = import_module(f"umpire.rules.{name.replace('-', '_')}").SYSTEM
    return system
