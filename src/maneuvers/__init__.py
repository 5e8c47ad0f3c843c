"""Tabletop combat maneuvers as validated YAML records that roll, explain themselves and give exact odds."""

from maneuvers.catalog import Catalog, load, validate
from maneuvers.errors import InvalidRules, ManeuverError, Problem, Refused, TooComplex
from maneuvers.maneuver import Choice, Maneuver
from maneuvers.odds.result import Odds
from maneuvers.outcome import Outcome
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
