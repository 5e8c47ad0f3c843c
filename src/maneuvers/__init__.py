"""Tabletop combat maneuvers as validated YAML records that roll, explain themselves and give exact odds."""

from maneuvers.api.catalog import Catalog, load, validate
from maneuvers.api.maneuver import Choice, Maneuver
from maneuvers.api.outcome import Outcome
from maneuvers.ground.errors import InvalidRules, ManeuverError, Problem, Refused, TooComplex
from maneuvers.odds.result import Odds
from maneuvers.scenes.scene import Scene

__all__ = [
    "Catalog",
    "Choice",
    "InvalidRules",
    "Maneuver",
    "ManeuverError",
    "Odds",
    "Outcome",
    "Problem",
    "Refused",
    "Scene",
    "TooComplex",
    "load",
    "validate",
]
