"""Tabletop combat maneuvers as validated YAML records that roll, explain themselves and give exact odds."""

from importlib import import_module
from typing import TYPE_CHECKING

from maneuvers.common.memory import without_collecting

if TYPE_CHECKING:
    from maneuvers import events
    from maneuvers.api.assistant import Assistant
    from maneuvers.api.balancing import Balance
    from maneuvers.api.catalog import Catalog, find_files, load, validate
    from maneuvers.api.example import Example
    from maneuvers.api.fight import Fight
    from maneuvers.api.maneuver import Choice, Maneuver
    from maneuvers.api.odds import Odds
    from maneuvers.api.outcome import Outcome
    from maneuvers.api.request import Request
    from maneuvers.api.scene import Condition, Scene
    from maneuvers.api.simulation import Simulation
    from maneuvers.api.typed import typed
    from maneuvers.common.errors import InvalidRules, ManeuverError, Problem, Refused, TooComplex

__version__ = "0.3.0"

__all__ = [
    "Assistant",
    "Balance",
    "Catalog",
    "Choice",
    "Condition",
    "Example",
    "Fight",
    "InvalidRules",
    "Maneuver",
    "ManeuverError",
    "Odds",
    "Outcome",
    "Problem",
    "Refused",
    "Request",
    "Scene",
    "Simulation",
    "TooComplex",
    "__version__",
    "events",
    "find_files",
    "load",
    "typed",
    "validate",
]

_MODULES = {
    "api.catalog": ("Catalog", "find_files", "load", "validate"),
    "api.example": ("Example",),
    "api.maneuver": ("Choice", "Maneuver"),
    "api.outcome": ("Outcome",),
    "api.request": ("Request",),
    "api.scene": ("Condition", "Scene"),
    "api.typed": ("typed",),
    "common.errors": ("InvalidRules", "ManeuverError", "Problem", "Refused", "TooComplex"),
    "api.odds": ("Odds",),
}
# A single play needs none of these, so each waits until it is wanted itself.
_LATER = {
    "Assistant": "api.assistant",
    "Balance": "api.balancing",
    "Fight": "api.fight",
    "Simulation": "api.simulation",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The package loads when a name is first wanted, so that the command can first get ready for a Ctrl+C."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        if name in _LATER:
            return getattr(import_module(f"{__name__}.{_LATER[name]}"), name)
        with without_collecting():
            for path, names in _MODULES.items():
                module = import_module(f"{__name__}.{path}")
                globals().update({each: getattr(module, each) for each in names})
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
