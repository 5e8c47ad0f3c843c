"""Tabletop combat maneuvers as validated YAML records that roll, explain themselves and give exact odds."""

from maneuvers.ground.memory import without_collecting

with without_collecting():
    from maneuvers import events
    from maneuvers.api.catalog import Catalog, find_files, load, validate
    from maneuvers.api.example import Example
    from maneuvers.api.maneuver import Choice, Maneuver
    from maneuvers.api.outcome import Outcome
    from maneuvers.api.request import Request
    from maneuvers.api.scene import Condition, Scene
    from maneuvers.api.typed import typed
    from maneuvers.ground.errors import InvalidRules, ManeuverError, Problem, Refused, TooComplex
    from maneuvers.library.odds import Odds

__version__ = "0.2.0"

__all__ = [
    "Catalog",
    "Choice",
    "Condition",
    "Example",
    "InvalidRules",
    "Maneuver",
    "ManeuverError",
    "Odds",
    "Outcome",
    "Problem",
    "Refused",
    "Request",
    "Scene",
    "TooComplex",
    "__version__",
    "events",
    "find_files",
    "load",
    "typed",
    "validate",
]
