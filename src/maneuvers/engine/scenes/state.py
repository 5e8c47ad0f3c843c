"""What a scene holds. No play changes it in place, so scenes share whatever a play leaves alone."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import attrgetter
from typing import Any, NamedTuple

from maneuvers.common.places import Place
from maneuvers.engine.scenes.lineup import NO_LINEUP, Lineup
from maneuvers.engine.scenes.pairs import of_the_scene
from maneuvers.rules.model.clauses import Ending
from maneuvers.rules.model.declarations import OFF_HAND, USES, WEAPON, Gear
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.gear_dice import DiceMet, dice_among


class Held(NamedTuple):
    """A condition on one combatant, or on one of their weapons, from one giver."""

    name: str
    giver: str
    details: Gear
    until: Ending | None  # None: the condition's own
    lasts: int
    temporary: bool = False
    # The slot of the trait that holds the weapon, if the condition is on one.
    weapon: str = ""

    @property
    def key(self) -> "HeldKey":
        return self.name, self.giver, self.weapon

    def other_half(self, game: Game, bearer: str) -> "Held":
        """What its giver has meanwhile. A pair shares its details, but each half counts its own uses."""
        own = game.conditions[self.name]
        pair, details = game.conditions[own.pair], self.details
        if own.uses or pair.uses:
            details = Gear({slot: each for slot, each in details.items() if slot != USES})
            details = Gear({**details, USES: pair.uses}) if pair.uses else details
        return Held(pair.name, bearer, details, None, pair.lasts)


# A sheet has one condition at most of each name, giver and weapon.
HeldKey = tuple[str, str, str]
_KEY = attrgetter("name", "giver", "weapon")

_NOTHING: dict[str, Any] = {}
# Long enough to show that it belongs to no layout.
NO_ROW: list[Any] = [None] * 4


class Sheet:
    """One combatant. `values` holds only what was given or changed.

    Once a play has met it, it also has a `row` for generated code to read: see `runtime/layout.py`.
    """

    __slots__ = ("_hash", "conditions", "held", "modified", "row", "values")

    def __init__(self, values: dict[str, Any], conditions: tuple[Held, ...] = (), row: list[Any] = NO_ROW) -> None:
        self.values = values
        self.conditions = conditions
        self.row = row
        self.held = by_name(conditions) if conditions else _NOTHING
        # The traits that its conditions change, with their new values.
        self.modified: dict[str, Any] = _NOTHING
        self._hash = 0

    @property
    def seen(self) -> dict[str, Any]:
        """Its values with its conditions' modifiers applied."""
        if not self.modified:
            return self.values
        return {slot: value for slot, value in (self.values | self.modified).items() if value is not None}

    def __reduce__(self) -> tuple[Any, ...]:
        return Sheet, (self.values, self.conditions)

    def __hash__(self) -> int:
        if not self._hash:
            self._hash = hash((frozenset(self.values.items()), self.conditions))
        return self._hash

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sheet) and self.values == other.values and self.conditions == other.conditions

    def with_values(self, values: dict[str, Any]) -> "Sheet":
        """The same conditions and modifiers, and a copy of the row, which the caller must bring up to date."""
        made = Sheet(values, (), self.row.copy())
        if self.conditions:
            made.conditions, made.held, made.modified = self.conditions, self.held, self.modified
        return made

    def held_with(self, hand: str = "") -> Mapping[str, tuple[Held, ...]]:
        is_all = not any(held.weapon for held in self.conditions)
        return self.held if is_all else by_name(on_weapon(self.conditions, hand))

    def find(self, key: HeldKey) -> Held | None:
        name, giver, weapon = key
        for each in self.held.get(name, ()):
            if each.giver == giver and each.weapon == weapon:
                return each
        return None

    def as_now(self, held: Held) -> Held | None:
        """A condition that the sheet once had. It may since have changed or ended."""
        found = self.held.get(held.name)
        return held if found and found[0] is held else self.find(held.key)

    def replacing(self, key: HeldKey, new: Held | None) -> "Sheet":
        """The sheet with one condition set, or taken away."""
        if not self.conditions:
            return Sheet(self.values, (new,) if new else ())
        kept = [each for each in self.conditions if _KEY(each) != key]
        return Sheet(self.values, in_order([*kept, new]) if new else tuple(kept))


def in_order(conditions: Iterable[Held]) -> tuple[Held, ...]:
    """A sheet's conditions stay sorted, so that equal sheets compare equal."""
    return tuple(sorted(conditions, key=_KEY))


def by_name(conditions: Iterable[Held]) -> dict[str, tuple[Held, ...]]:
    found: dict[str, tuple[Held, ...]] = {}
    for held in conditions:
        found[held.name] = (*found.get(held.name, ()), held)
    return found


def on_weapon(several: tuple[Held, ...], hand: str) -> tuple[Held, ...]:
    """Those that count while the weapon in `hand` is used, or with no `hand`, while either may be."""
    counted = ("", hand) if hand else ("", WEAPON, OFF_HAND)
    return several and tuple([held for held in several if held.weapon in counted])


def usual_hand(values: Mapping[str, Any]) -> str:
    """The weapon that a condition is on, if nobody says which."""
    return OFF_HAND if OFF_HAND in values and WEAPON not in values else WEAPON


class Cast(NamedTuple):
    """The part of a scene that no play changes."""

    game: Game
    actor: str
    target: str | None
    places: Mapping[str, Place]
    notes: Mapping[str, Any]  # by combatant; the scene's own are under ""
    # If not, the target is only the first who is not the actor.
    names_target: bool = True
    # The dice in its gear. A play can move them about, but brings in none except from the rules.
    gear_dice: frozenset[DiceMet] = frozenset()
    lineup: Lineup = NO_LINEUP
    # By combatant, the traits that the game has filled in.
    assumed: Mapping[str, tuple["Assumed", ...]] = {}


class Assumed(NamedTuple):
    """A trait that a sheet left out. `basis` has its value, and those that it was worked out from, as they were."""

    slot: str
    basis: tuple[tuple[str, Any], ...]


class SceneState(NamedTuple):
    cast: Cast
    sheets: dict[str, Sheet]
    situation: Gear

    def given_values(self, who: str) -> dict[str, Any]:
        """Less what the game would fill in again just as it is, so that it follows a later change to the sheet."""
        values = self.sheets[who].values
        assumed = self.cast.assumed.get(who, ())
        same = {slot for slot, basis in assumed if all(values.get(each) == value for each, value in basis)}
        return {slot: value for slot, value in values.items() if slot not in same} if same else values

    def with_gear_dice_noted(self) -> "SceneState":
        game = self.cast.game
        met = set(dice_among(game, of_the_scene(self.situation), game.situation))
        for sheet in self.sheets.values():
            met.update(dice_among(game, sheet.values, game.traits))
            for held in sheet.conditions:
                met.update(dice_among(game, held.details, game.conditions[held.name].details))
        dice = frozenset((kind, slot, replace(each, bonus=0)) for kind, slot, each in met)
        return self._replace(cast=self.cast._replace(gear_dice=dice)) if dice else self
