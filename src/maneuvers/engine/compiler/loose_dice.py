"""Dice that are written in a formula, and not as one of the game's rolls."""

from functools import lru_cache
from typing import NamedTuple

from maneuvers.engine.runtime.operations import RollStep
from maneuvers.formulas import terms
from maneuvers.formulas.slots import Slot
from maneuvers.formulas.syntax import DiceRules
from maneuvers.formulas.terms import is_number, number
from maneuvers.formulas.types import WHOLE
from maneuvers.rules.model.declarations import Field, Names
from maneuvers.rules.model.rolls import RollKind, own_number, summed_roll


class LooseDice(NamedTuple):
    """Their faces are typed in under `name`. Those of a key are rolled only once."""

    dice: terms.Dice
    name: str
    of_a_key: bool

    def step(self, slot: Slot) -> RollStep:
        """Each of their numbers that is a formula becomes an input of the roll."""
        numbers = (self.dice.sides, *self.dice.amounts)
        kind = _roll(self.name, self.dice.rules, tuple(each.value if is_number(each) else None for each in numbers))
        return RollStep(kind, self.dice.count, tuple(each for each in numbers if not is_number(each)), (slot,))


@lru_cache(maxsize=256)
def _roll(name: str, rules: DiceRules, numbers: tuple[int | None, ...]) -> RollKind:
    slots = ("sides", *(f"{rule}_{index}" for index, (rule, _) in enumerate(rules.rerolls, 1)), *rules.keeps)
    inputs: Names[Field] = Names()
    for slot, value in zip(slots, numbers, strict=True):
        if value is None:
            inputs.add(slot, Field(slot, WHOLE, slot, quiet=slot != "sides"))
    given = zip(slots, numbers, strict=True)
    sides, *amounts = (own_number(slot) if value is None else number(value) for slot, value in given)
    roll = summed_roll(name, terms.Dice(number(1), sides, rules, tuple(amounts)))
    roll.inputs = inputs
    return roll
