"""What a scene holds. Nothing here is changed in place, so scenes share whatever a play leaves alone."""

from collections.abc import Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any, NamedTuple

from maneuvers.ground.places import Place
from maneuvers.model.clauses import Ending
from maneuvers.model.declarations import Gear
from maneuvers.model.game import Game


class Held(NamedTuple):
    """A condition on one combatant, from one giver."""

    name: str
    giver: str
    details: Gear
    until: Ending | None  # None: the condition's own
    lasts: int
    temporary: bool = False


_NO_CONDITIONS: dict[str, tuple[Held, ...]] = {}


class Sheet:
    """One combatant. `values` holds only what was given or changed; `seen` is that with modifiers applied."""

    __slots__ = ("_hash", "conditions", "held", "seen", "values")

    def __init__(self, values: dict[str, Any], conditions: tuple[Held, ...] = ()) -> None:
        self.values = self.seen = values
        self.conditions = conditions
        self.held = _NO_CONDITIONS
        self._hash = 0
        if conditions:
            self.held = {name: tuple(own) for name, own in groupby(conditions, itemgetter(0))}

    def __hash__(self) -> int:
        if not self._hash:
            self._hash = hash((frozenset(self.values.items()), self.conditions))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and self.values == other.values and self.conditions == other.conditions

    def find(self, name: str, giver: str) -> Held | None:
        return next((each for each in self.held.get(name, ()) if each.giver == giver), None)

    def replacing(self, name: str, giver: str, new: Held | None) -> "Sheet":
        """The sheet with one condition set, or taken away. Conditions stay sorted, so equal sheets compare equal."""
        kept = [each for each in self.conditions if (each.name, each.giver) != (name, giver)]
        return Sheet(self.values, tuple(sorted([*kept, new] if new else kept, key=lambda each: each[:2])))


class Cast(NamedTuple):
    """The part of a scene that no play changes."""

    game: Game
    actor: str
    target: str | None
    places: Mapping[str, Place]
    notes: Mapping[str, Any]  # by combatant; the scene's own are under ""


class SceneState(NamedTuple):
    cast: Cast
    sheets: dict[str, Sheet]
    situation: Gear
