"""What the odds measure of a play that has ended, and the totals of that over all the ways in which it can end."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from maneuvers.engine.scenes.state import SceneState, Sheet
from maneuvers.rules.model.declarations import Field, Gear
from maneuvers.rules.model.game import Game

# A combatant, and a kind of damage or a condition.
Measure = tuple[str, str]
# A combatant, or None for the situation, and the slot of one of their traits.
Spot = tuple[str | None, str]


class Difference(NamedTuple):
    who: str | None
    path: tuple[str, ...]
    old: Any
    new: Any


class OddsTotals(NamedTuple):
    """The answer to an odds question, as weights out of `total`."""

    total: int
    accounted: int
    success: int
    # The weight of each amount.
    damage: dict[Measure, dict[int, int]]
    conditions: dict[Measure, int]
    changes: dict[Difference, int]
    # For each formula that was asked about, the weight of each value.
    values: list[dict[Hashable, int]]

    def chance(self, weight: int) -> Fraction:
        return Fraction(weight, self.total)


def differences(
    before: SceneState, sheets: Mapping[str, Sheet], situation: Gear, spots: Iterable[Spot]
) -> Iterator[Difference]:
    """Bookkeeping that the rules call `quiet` is left out."""
    game = before.cast.game
    for who, slot in spots:
        field = (game.traits if who else game.situation).by_slot[slot]
        old, new = (before.sheets[who].values, sheets[who].values) if who else (before.situation, situation)
        yield from _in_field(game, who, (slot,), field, old.get(slot, field.default), new.get(slot, field.default))


def _in_field(
    game: Game, who: str | None, path: tuple[str, ...], field: Field, old: Any, new: Any
) -> Iterator[Difference]:
    if old == new or field.quiet:
        return
    if field.type.kind != "gear" or old is None or new is None or old.get("name") != new.get("name"):
        yield Difference(who, path, old, new)
        return
    for slot, own in game.gear[field.type.name].by_slot.items():
        yield from _in_field(game, who, (*path, slot), own, old.get(slot, own.default), new.get(slot, own.default))


def spots_touched(before: SceneState, sheets: Mapping[str, Sheet], situation: Gear) -> Iterator[Spot]:
    """Every spot that may differ."""
    for who, sheet in sheets.items():
        old = before.sheets[who].values
        if sheet.values is not old:
            yield from ((who, slot) for slot in old | sheet.values if old.get(slot) != sheet.values.get(slot))
    yield from ((None, slot) for slot in before.situation | situation)
