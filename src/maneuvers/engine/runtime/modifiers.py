"""Works out modifiers, and applies them in their fixed order: set, add, scale, clamp."""

import math
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import Any, assert_never

from maneuvers.engine.runtime.program import ADJUSTMENT, Applied
from maneuvers.engine.runtime.world import Frame
from maneuvers.formulas.formula_writer import shifted, sized
from maneuvers.formulas.source import Code
from maneuvers.formulas.terms import Term
from maneuvers.rules.model.clauses import PHASES, Modifier, Phase
from maneuvers.rules.model.declarations import Field
from maneuvers.rules.model.game import Game
from maneuvers.rules.model.gear_dice import GearDice

# A compiled modifier. It gives nothing while its `when` does not hold.
Pending = Callable[[Frame], Applied | None]

# Adding and subtracting are one stage.
_STAGES = {phase: stage for stage, phase in enumerate(PHASES)} | {"subtract": PHASES.index("add")}


def pending(modifier: Modifier, code: Callable[[Term], Code]) -> Pending:
    when = code(modifier.when.term) if modifier.when else None
    amount = code(modifier.amount.term)
    size = modifier.amount.term.size + (modifier.when.term.size if modifier.when else 0)
    on_defense, slot = modifier.subject == "defense", modifier.path[-1]

    def work_out(frame: Frame) -> Applied | None:
        frame.world.spend(size)
        if when and not when(frame):
            return None
        return Applied(on_defense, slot, modifier.phase, amount(frame), modifier.round_up, modifier.because)

    return work_out


def active(modifiers: Iterable[Pending], frame: Frame) -> list[Applied]:
    return [applied for modifier in modifiers if (applied := modifier(frame))]


def in_order(modifiers: list[Applied]) -> list[Applied]:
    return sorted(modifiers, key=_turn_of) if len(modifiers) > 1 else modifiers


def _turn_of(modifier: Applied) -> int:
    """A value that the caller sets stands for the record's own, so every other modifier comes after it."""
    return -1 if modifier.phase == "set" and modifier.because == ADJUSTMENT else _STAGES[modifier.phase]


def apply(game: Game, field: Field, base: Callable[[], Any], modifiers: list[Applied]) -> Any:
    """The value with its modifiers, within the field's own bounds."""
    return clamp(field, unbounded(game, field, base, modifiers))


def unbounded(game: Game, field: Field, base: Callable[[], Any], modifiers: list[Applied]) -> Any:
    """`base` is not called when a modifier sets the value, since it may need something that is missing."""
    ordered = in_order(modifiers)
    settings = [each.amount for each in ordered if each.phase == "set"]
    value = settings[-1] if settings else base()
    rest = ordered[len(settings) :]
    if value is None or not rest:
        return value
    if field.type.kind == "word":
        steps = sum(each.amount if each.phase == "add" else -each.amount for each in rest)
        return shifted(list(game.words[field.type.name]), value, steps)
    for phase, group in groupby(rest, lambda each: each.phase):
        value = _changed(value, phase, list(group))
    return value


def rounds_up(scalings: list[Applied]) -> bool:
    """All the multiplying is rounded once: down, unless every fraction in it says up."""
    return all(each.round_up for each in scalings if each.amount.denominator != 1)


def _changed(value: Any, phase: Phase, modifiers: list[Applied]) -> Any:
    amounts = [each.amount for each in modifiers]
    match phase:
        case "set":
            return amounts[-1]
        case "add":
            return value + sum(amounts)
        case "subtract":
            return value - sum(amounts)
        case "multiply":
            scaled = value * math.prod(amounts)
            return sized(math.ceil(scaled) if rounds_up(modifiers) else math.floor(scaled))
        case "at_least":
            return max(value, *amounts)
        case "at_most":
            return min(value, *amounts)
        case _:
            assert_never(phase)


def clamp(field: Field, value: Any) -> Any:
    if value is None or field.type.kind != "number" or value.__class__ is GearDice:
        return value
    return sized(field.bounded(value))
